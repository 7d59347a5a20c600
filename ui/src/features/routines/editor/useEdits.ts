import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { engine, type Problem, queryClient, type RoutineEdit } from "../../../api";

export interface Edits {
  apply(edit: RoutineEdit, then?: () => void): void;
  saveText(text: string, then: () => void): void;
  /** Undefined while there is nothing to undo. */
  undo?(): void;
  isSaving: boolean;
  /** Why the last change was refused. */
  refusal: Problem | null;
  dismiss(): void;
}

interface Change {
  save(): Promise<unknown>;
  renumbers: boolean;
}

/** Changes to a routine, each saved at once and in turn. */
export function useEdits(name: string): Edits {
  const [earlier, setEarlier] = useState<string[]>([]);
  const saving = useMutation({
    scope: { id: `edit-${name}` },
    mutationFn: ({ save }: Change) => save(),
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["routines"] }),
  });
  const undoable = (save: Change["save"]) => async () => {
    const text = await engine.routineText(name);
    await save();
    // A file that could not be read cannot be saved again.
    if (!(await engine.locateFault(text))) setEarlier((texts) => [...texts, text]);
  };
  // A second click would be aimed at a number that is about to be another step's.
  const isRenumbering = saving.isPending && saving.variables.renumbers;
  const make = (change: Change, then?: () => void) => isRenumbering || saving.mutate(change, { onSuccess: then });
  const last = earlier.at(-1);
  const restore = (text: string) => async () => {
    await engine.saveRoutineText(name, text);
    setEarlier((texts) => texts.slice(0, -1));
  };
  return {
    apply: (edit, then) => {
      const renumbers = ["delete", "move", "drop_requirement", "drop_check"].includes(edit.kind);
      make({ save: undoable(() => engine.editRoutine(name, edit)), renumbers }, then);
    },
    saveText: (text, then) => make({ save: undoable(() => engine.saveRoutineText(name, text)), renumbers: true }, then),
    undo: last === undefined ? undefined : () => saving.isPending || make({ save: restore(last), renumbers: true }),
    isSaving: saving.isPending,
    refusal: saving.error,
    dismiss: () => saving.isError && saving.reset(),
  };
}
