import { type FormEvent, useState } from "react";
import { useSaveSettings } from "../../api";
import { type Endpoint, isComplete } from "./ModelFields";

/** The editing and saving of one endpoint with its key. */
export function useEndpointForm<T extends Endpoint>(
  name: "model" | "embeddings" | "vision",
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

  const store = (endpoint: typeof model | null, then?: () => void) =>
    save.mutate(
      { [name]: endpoint, key },
      {
        onSuccess: () => {
          setEdited(null);
          then?.();
        },
      },
    );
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
    submit(event: FormEvent) {
      event.preventDefault();
      ifComplete(() => store(model));
    },
    /** Saves the form, with any further changes, and only then goes on. */
    saveThen: (then: () => void, changes?: Partial<T>) => ifComplete(() => store({ ...model, ...changes }, then)),
    remove: () => store(null),
  };
}

export type EndpointForm = Pick<ReturnType<typeof useEndpointForm>, "save" | "isEdited" | "isSaved" | "remove">;
