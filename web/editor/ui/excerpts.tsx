import { attempt, type Excerpt, type ExcerptList } from '../model/notices.js';

/** Of those with no checkbox. A file may be named by every entity of a large scene. */
const maxShown = 200;

function Line({ excerpt: { file, line, owner, parts, replacement } }: { excerpt: Excerpt }) {
  const [before, named, after] = parts;
  return (
    <span className="excerpt">
      <span className="place">
        {file}:{line}
        {owner && <em>{owner}</em>}
      </span>
      <code>
        {before}
        {replacement === undefined ? (
          <mark>{named}</mark>
        ) : (
          <>
            <del>{named}</del>
            <ins>{replacement}</ins>
          </>
        )}
        {after}
      </code>
    </span>
  );
}

interface ExcerptsProps {
  readonly list: ExcerptList;
  /** The checkboxes add to it and take from it. */
  readonly checked: Set<Excerpt>;
  readonly onOpen: () => void;
}

export function Excerpts({ list: { title, excerpts }, checked, onOpen }: ExcerptsProps) {
  const shown = excerpts.filter(({ isChecked }, index) => isChecked !== undefined || index < maxShown);
  const rowOf = (excerpt: Excerpt) => {
    const { isChecked, open } = excerpt;
    const line = <Line excerpt={excerpt} />;
    if (isChecked !== undefined)
      return (
        <label>
          <input
            type="checkbox"
            defaultChecked={isChecked}
            onChange={({ target }) => checked[target.checked ? 'add' : 'delete'](excerpt)}
          />
          {line}
        </label>
      );
    if (!open) return <div>{line}</div>;
    const onClick = (): void => {
      onOpen();
      attempt(open);
    };
    return (
      <button type="button" title={`Show ${excerpt.file}`} onClick={onClick}>
        {line}
      </button>
    );
  };
  return (
    <section className="excerpts" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {shown.map((excerpt, index) => (
          <li key={index}>{rowOf(excerpt)}</li>
        ))}
        {shown.length < excerpts.length && (
          <li>
            <div className="faint">and {(excerpts.length - shown.length).toLocaleString('en')} more</div>
          </li>
        )}
      </ul>
    </section>
  );
}
