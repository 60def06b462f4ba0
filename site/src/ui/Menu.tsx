import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { Icon, type IconName } from "./Icon";
import { roveFocus } from "./keys";

export interface MenuItem {
  label: string;
  detail?: string;
  icon?: IconName;
  /** Present on a switch, or with `radio` on one of several choices. */
  checked?: boolean;
  radio?: boolean;
  onSelect: () => void;
}

interface MenuProps extends ButtonProps {
  /** Groups of items, with a rule between them. */
  groups: MenuItem[][];
  align?: "start" | "end";
}

export function Menu({ groups, align = "end", ...button }: MenuProps) {
  const [open, setOpen] = useState(false);
  const element = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => element.current?.querySelector<HTMLElement>(selector)?.focus();

  useLayoutEffect(() => {
    if (!open) return;
    focus("[role^=menuitem]");
    const closeIfOutside = (event: Event) => {
      if (element.current && !event.composedPath().includes(element.current)) setOpen(false);
    };
    addEventListener("pointerdown", closeIfOutside);
    return () => removeEventListener("pointerdown", closeIfOutside);
  }, [open]);

  function close() {
    setOpen(false);
    focus("[aria-haspopup]");
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Escape") event.preventDefault();
    if (event.key === "Escape" || event.key === "Tab") close();
    else roveFocus(event, "[role^=menuitem]", "column");
  }

  return (
    <div class="menu" ref={element}>
      <Button {...button} aria-haspopup="menu" aria-expanded={open} onClick={() => setOpen(!open)} />
      {open && (
        <div role="menu" class={align} aria-label={button.label} onKeyDown={onKeyDown}>
          {groups
            .filter((group) => group.length > 0)
            .map((group, index) => [
              index > 0 && <hr />,
              group.map((item) => <Item key={item.label} item={item} onChosen={close} />),
            ])}
        </div>
      )}
    </div>
  );
}

function Item({ item, onChosen }: { item: MenuItem; onChosen: () => void }) {
  const semantics =
    item.checked === undefined
      ? ({ role: "menuitem" } as const)
      : ({ role: item.radio ? "menuitemradio" : "menuitemcheckbox", "aria-checked": item.checked } as const);
  return (
    <button
      type="button"
      {...semantics}
      tabIndex={-1}
      onClick={() => {
        onChosen();
        item.onSelect();
      }}
    >
      <Icon name={item.checked ? "check" : (item.icon ?? "blank")} />
      <span>
        {item.label}
        {item.detail && <small>{item.detail}</small>}
      </span>
    </button>
  );
}
