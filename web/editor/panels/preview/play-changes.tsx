import { useEffect, useRef, useState, type SyntheticEvent } from 'react';
import type { EditRow } from '../../../tooling/keeping/rows.js';
import { keepRows, reviewed, type Offer } from '../../model/keeping/keeping.js';
import { attempt } from '../../model/notices.js';
import { useStore } from '../../model/store.js';

const title = 'Keep changes made in Play';
const maxListed = 500;

function Review({ offer }: { offer: Offer }) {
  const { rows } = offer;
  const dialog = useRef<HTMLDialogElement>(null);
  const [left, setLeft] = useState<ReadonlySet<EditRow>>(new Set());
  useEffect(() => dialog.current?.showModal(), []);
  const chosen = rows.filter((row) => !left.has(row));
  const close = (): void => reviewed.set(undefined);
  const toggle = (row: EditRow): void =>
    setLeft(new Set(left.has(row) ? [...left].filter((each) => each !== row) : [...left, row]));
  const onSubmit = (event: SyntheticEvent): void => {
    event.preventDefault();
    close();
    attempt(() => keepRows(offer, chosen));
  };
  return (
    <dialog ref={dialog} className="play-changes" aria-label={title} onCancel={close}>
      <form onSubmit={onSubmit}>
        <h2>{title}</h2>
        <p>Your own edits, without what the game did. Keeping them is one step to undo.</p>
        <ul>
          {rows.slice(0, maxListed).map((row, index) => (
            <li key={index}>
              <label title={row.value}>
                <input type="checkbox" checked={!left.has(row)} onChange={() => toggle(row)} />
                <b>{row.subject}</b> <span>{row.what}</span> <code>{row.value}</code>
              </label>
            </li>
          ))}
          {rows.length > maxListed && (
            <li>
              <p>And {(rows.length - maxListed).toLocaleString('en')} more.</p>
            </li>
          )}
        </ul>
        <footer>
          <button className="primary" disabled={chosen.length === 0}>
            Keep {chosen.length.toLocaleString('en')}
          </button>
          <button type="button" onClick={close}>
            Cancel
          </button>
          <span className="spacer" />
          <button type="button" onClick={() => setLeft(new Set(left.size > 0 ? [] : rows))}>
            {left.size > 0 ? 'Select all' : 'Select none'}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

/** The list from which to choose the changes to keep. */
export function PlayChanges() {
  const offer = useStore(reviewed);
  return offer && <Review offer={offer} />;
}
