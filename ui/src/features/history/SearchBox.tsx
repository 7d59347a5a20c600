import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useFilters } from "./filters";

const PAUSE_MS = 120;

export function SearchBox() {
  const { t } = useTranslation();
  const searched = useFilters((filters) => filters.text);
  // What is typed but not searched for yet. Half-composed pinyin stays here until a word is picked.
  const [typed, setTyped] = useState<string | null>(null);
  const [composing, setComposing] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (typed === null || composing) return;
    const pause = setTimeout(() => {
      useFilters.setState({ text: typed });
      setTyped((newest) => (newest === typed ? null : newest));
    }, PAUSE_MS);
    return () => clearTimeout(pause);
  }, [typed, composing]);

  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).closest("input, textarea, dialog")) return;
      event.preventDefault();
      input.current?.focus();
    };
    input.current?.focus();
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  const onKeyDown = (event: KeyboardEvent) => {
    if (composing) return;
    if (event.key === "Escape") setTyped("");
    if (event.key === "ArrowDown") {
      event.preventDefault();
      document.querySelector<HTMLElement>("[data-active] > .history-row")?.focus();
    }
  };
  return (
    <label className="history-search framed rings-within">
      <Search />
      <input
        ref={input}
        name="search"
        autoComplete="off"
        spellCheck={false}
        aria-label={t("history.search")}
        placeholder={t("history.search")}
        value={typed ?? searched}
        onChange={(event) => setTyped(event.target.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
