import { useEffect, useMemo, useRef, type SyntheticEvent } from 'react';
import { inSentences } from '../model/log.js';
import { attempt, banners, dismiss, question, toasts, type Notice } from '../model/notices.js';
import { useStore } from '../model/store.js';
import { Excerpts } from './excerpts.js';
import { levelIcons } from './icons.js';

function Note({ notice, className, onAct }: { notice: Notice; className: string; onAct?: () => void }) {
  const Icon = levelIcons[notice.level];
  const act = (run: () => unknown): void => {
    onAct?.();
    attempt(run);
  };
  return (
    <div className={`${className} ${notice.level}`} role={notice.level === 'info' ? 'status' : 'alert'}>
      <Icon />
      <span>{inSentences(notice.text)}</span>
      {notice.actions?.map(({ label, run }) => (
        <button key={label} onClick={() => act(run)}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function Banners() {
  return [...useStore(banners)].map(([key, notice]) => <Note key={key} notice={notice} className="banner" />);
}

export function Toasts() {
  const shown = useStore(toasts);
  return (
    <div className="toasts">
      {shown.map((notice) => (
        <Note key={notice.text} notice={notice} className="toast" onAct={() => dismiss(notice)} />
      ))}
    </div>
  );
}

export function Question() {
  const asked = useStore(question);
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    const input = dialog.current?.querySelector<HTMLInputElement>('.text-field');
    (input ?? dialog.current?.querySelector<HTMLElement>('footer button'))?.focus();
    input?.setSelectionRange(0, asked?.selectedLength ?? input.value.length);
  }, [asked]);
  const checked = useMemo(
    () => new Set(asked?.lists?.flatMap(({ excerpts }) => excerpts.filter(({ isChecked }) => isChecked))),
    [asked],
  );
  if (!asked) return null;
  const onSubmit = (event: SyntheticEvent<HTMLFormElement, SubmitEvent>): void => {
    event.preventDefault();
    const input = event.currentTarget.querySelector<HTMLInputElement>('.text-field')?.value ?? '';
    asked.answer({ choice: event.nativeEvent.submitter?.textContent ?? '', input, checked });
  };
  return (
    <dialog key={asked.title} ref={dialog} aria-label={asked.title} onCancel={() => asked.answer()}>
      <form onSubmit={onSubmit}>
        <h2>{asked.title}</h2>
        {asked.text && <p>{asked.text}</p>}
        {asked.input !== undefined && (
          <input className="text-field" aria-label="Name" defaultValue={asked.input} spellCheck={false} />
        )}
        {asked.lists?.map((list) => (
          <Excerpts key={list.title} list={list} checked={checked} onOpen={() => asked.answer()} />
        ))}
        <footer>
          {asked.choices.map((choice, index) => (
            <button key={choice} className={index === 0 ? 'primary' : ''}>
              {choice}
            </button>
          ))}
          <button type="button" onClick={() => asked.answer()}>
            {asked.choices.length > 0 ? 'Cancel' : 'Close'}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
