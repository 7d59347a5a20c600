import { useState } from "react";
import { useSaveSettings } from "../../api";
import { type Endpoint, isComplete } from "./ModelFields";

/** The editing and saving of one endpoint with its key. */
export function useEndpointForm<T extends Endpoint>(
  name: "model" | "examiner" | "embeddings" | "vision",
  saved: T | null,
  blank: T,
) {
  const [edited, setEdited] = useState<(T & { key: string }) | null>(null);
  const [showErrors, setShowErrors] = useState(false);
  const save = useSaveSettings();
  const form = edited ?? { ...(saved ?? blank), key: "" };
  const { key: typedKey, ...typed } = form;
  const model = { ...typed, base_url: form.base_url.trim(), model: form.model.trim() };
  const key = typedKey.trim();

  // What was typed meanwhile stays in the form.
  const store = async (endpoint: typeof model | null) => {
    await save.mutateAsync({ [name]: endpoint, key });
    setEdited((now) => (now === edited ? null : now));
  };
  // A failure shows as `save.error`.
  const storeThen = (endpoint: typeof model | null, then?: () => void) => void store(endpoint).then(then, () => {});
  const ifComplete = (action: () => void) => {
    setShowErrors(!isComplete(form));
    if (isComplete(form)) action();
  };
  return {
    form,
    model,
    key,
    save,
    showErrors,
    ifComplete,
    isEdited: edited !== null,
    isSaved: saved !== null,
    edit(changes: Partial<typeof form>) {
      setEdited({ ...form, ...changes });
      save.reset();
    },
    submit: () => ifComplete(() => storeThen(model)),
    /** Saves the form, with any further changes, and only then goes on. */
    saveThen: (then: () => void, changes?: Partial<T>) => ifComplete(() => storeThen({ ...model, ...changes }, then)),
    /** Saves the form as it stood at this render, also if the screen has been left since. */
    keep: () => store(model),
    remove: () => storeThen(null),
  };
}

export type EndpointForm = Pick<ReturnType<typeof useEndpointForm>, "save" | "isEdited" | "isSaved" | "remove">;
