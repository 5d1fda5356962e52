import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import type { Description } from "../../../components/describe.js";
import type { PaletteEntry } from "../../session.js";
import { DRAGGED_TYPE, useSession, useStore } from "../session-context.js";
import { searchDefinitions } from "./search.js";

interface PaletteProps {
  readonly onAdd: (type: string) => void;
  /** Narrows the list: to those that a loose wire fits, say. */
  readonly filter?: (definition: Description) => boolean;
  readonly autoFocus?: boolean;
}

/** Every definition, to search. A click or Enter calls `onAdd`; a drag carries the name as `DRAGGED_TYPE`. */
export function Palette({ onAdd, filter, autoFocus }: PaletteProps): ReactNode {
  const { palette, path } = useStore(useSession().graph);
  const [query, setQuery] = useState("");
  const [cursor, setCursor] = useState(0);
  const id = useId();
  const list = useRef<HTMLUListElement>(null);

  const found = useMemo(() => {
    // A composite cannot hold itself.
    const usable = palette.filter(({ name }) => !path.includes(name));
    return searchDefinitions(filter ? usable.filter(filter) : usable, query);
  }, [palette, path, filter, query]);
  const active = Math.min(cursor, found.length - 1);

  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active, query]);

  function search(text: string): void {
    setQuery(text);
    setCursor(0);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") return search("");
    if (found.length === 0) return;
    if (event.key === "ArrowDown") setCursor((active + 1) % found.length);
    else if (event.key === "ArrowUp") setCursor((active + found.length - 1) % found.length);
    else if (event.key === "Enter") onAdd(found[active].name);
    else return;
    event.preventDefault();
  }

  return (
    <div className="palette">
      <input
        type="search"
        role="combobox"
        placeholder="Search components"
        aria-label="Search components"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${active}`}
        autoFocus={autoFocus}
        spellCheck={false}
        value={query}
        onChange={(event) => search(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <ul ref={list} id={id} role="listbox" aria-label="Components">
        {found.map((definition, index) => (
          <Entry
            key={definition.name}
            id={`${id}-${index}`}
            definition={definition}
            active={index === active}
            onAdd={onAdd}
          />
        ))}
      </ul>
      {found.length === 0 && (
        <p className="muted">{palette.length > 0 ? "Nothing matches." : "No components are defined yet."}</p>
      )}
    </div>
  );
}

interface EntryProps {
  readonly id: string;
  readonly definition: PaletteEntry;
  readonly active: boolean;
  readonly onAdd: (type: string) => void;
}

function Entry({ id, definition: { name, doc, composite, from }, active, onAdd }: EntryProps): ReactNode {
  return (
    <li
      id={id}
      role="option"
      aria-label={name}
      aria-selected={active}
      title={doc}
      draggable
      onDragStart={(event) => event.dataTransfer.setData(DRAGGED_TYPE, name)}
      onClick={() => onAdd(name)}
    >
      <span className="palette-name">{name}</span>
      {composite && <small className="palette-tag">composite</small>}
      {from && <small className="palette-doc muted">From {from}</small>}
      {doc && <small className="palette-doc muted">{doc}</small>}
    </li>
  );
}
