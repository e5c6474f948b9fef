import { Search, X, type LucideIcon } from 'lucide-react';
import {
  Component,
  useRef,
  useState,
  type ChangeEvent,
  type ComponentProps,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { reasonOf } from '../../bridge/errors.js';
import { attempt, succeeds } from '../model/notices.js';
import { showKeys } from './menus.js';

interface IconButtonProps extends ComponentProps<'button'> {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly keys?: string | undefined;
  /** Makes it a toggle. */
  readonly isOn?: boolean;
  readonly run?: () => unknown;
}

export function IconButton({ icon: Icon, label, keys, isOn, run, className = '', ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      aria-pressed={isOn}
      title={keys ? `${label} (${showKeys(keys)})` : label}
      onClick={run && (() => attempt(run))}
      {...rest}
    >
      <Icon />
    </button>
  );
}

export function SearchBox({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <label className="search">
      <Search />
      <input
        aria-label={label}
        placeholder="Search"
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && onChange('')}
      />
      {value && <IconButton icon={X} label="Clear the search" run={() => onChange('')} />}
    </label>
  );
}

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly onCommit: (text: string) => void;
  readonly onDone?: () => void;
  readonly placeholder?: string;
  readonly className?: string;
  readonly autoFocus?: boolean;
  /** Shift+Enter then starts a new line. */
  readonly isMultiline?: boolean;
  /** Text that is refused stays, to be corrected, until Escape or a change of `value`. */
  readonly keepsRefused?: boolean;
}

/** Takes its text on Enter or on losing focus, and drops it on Escape. While it is typed in, `value` may change. */
export function TextField({
  label,
  value,
  onCommit,
  onDone,
  isMultiline,
  keepsRefused,
  className = '',
  ...rest
}: TextFieldProps) {
  const [typed, setTyped] = useState<string>();
  const [refusal, setRefusal] = useState<{ text: string; over: string }>();
  const refused = refusal?.over === value ? refusal.text : undefined;
  const text = typed ?? refused ?? value;
  const isCancelled = useRef(false);
  const Tag = isMultiline ? 'textarea' : 'input';
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const isEnter = event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;
    if (!isEnter && event.key !== 'Escape') return;
    event.preventDefault();
    isCancelled.current = !isEnter;
    event.currentTarget.blur();
  };
  const onChange = ({ target, nativeEvent }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void => {
    // The browser's undo may take back typing, but must not reach into what has been committed.
    const isUndo = nativeEvent instanceof InputEvent && nativeEvent.inputType.startsWith('history');
    setTyped(isUndo && (typed === undefined || target.value === value) ? undefined : target.value);
  };
  const onBlur = (): void => {
    if (isCancelled.current) setRefusal(undefined);
    else if (typed !== undefined) {
      const isKept = !succeeds(() => onCommit(typed)) && keepsRefused;
      setRefusal(isKept ? { text: typed, over: value } : undefined);
    }
    isCancelled.current = false;
    setTyped(undefined);
    onDone?.();
  };
  return (
    <Tag
      className={`text-field ${className}`}
      aria-label={label}
      data-commits
      data-typed={typed === undefined ? undefined : ''}
      spellCheck={false}
      aria-invalid={refused !== undefined}
      value={text}
      rows={isMultiline ? Math.min(12, text.split('\n').length) : undefined}
      onFocus={({ target }) => !isMultiline && target.select()}
      {...{ onChange, onKeyDown, onBlur, ...rest }}
    />
  );
}

export function Empty({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      {children}
    </div>
  );
}

/** A panel or an inspector that throws must not take the editor, and unsaved work, down with it. */
export class Guard extends Component<{ children: ReactNode }, { reason?: string | undefined }> {
  override state: { reason?: string | undefined } = {};

  static getDerivedStateFromError(error: unknown) {
    return { reason: reasonOf(error) };
  }

  override render() {
    if (this.state.reason === undefined) return this.props.children;
    return (
      <div className="note error" role="alert">
        <span>{this.state.reason}</span>
        <button onClick={() => this.setState({ reason: undefined })}>Try again</button>
      </div>
    );
  }
}
