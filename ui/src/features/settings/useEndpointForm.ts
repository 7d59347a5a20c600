import { type FormEvent, useState } from "react";
import { type ModelSettings, useSaveSettings } from "../../api";
import { isComplete, type ModelForm } from "./ModelFields";

const BLANK: ModelForm = { base_url: "", model: "", api: null, key: "" };

/** The editing and saving of one endpoint with its key. */
export function useEndpointForm(name: "model" | "embeddings", saved: ModelSettings | null) {
  const [edited, setEdited] = useState<ModelForm | null>(null);
  const [showErrors, setShowErrors] = useState(false);
  const save = useSaveSettings();
  const form = edited ?? { ...BLANK, ...saved };
  const model = { base_url: form.base_url.trim(), model: form.model.trim(), api: form.api };
  const key = form.key.trim();

  const store = (model: ModelSettings | null) =>
    save.mutate({ [name]: model, key }, { onSuccess: () => setEdited(null) });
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
    edit(changes: Partial<ModelForm>) {
      setEdited({ ...form, ...changes });
      save.reset();
    },
    submit(event: FormEvent) {
      event.preventDefault();
      ifComplete(() => store(model));
    },
    remove: () => store(null),
  };
}

export type EndpointForm = ReturnType<typeof useEndpointForm>;
