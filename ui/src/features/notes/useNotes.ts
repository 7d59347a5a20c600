import { useMutation, useQuery } from "@tanstack/react-query";
import { t } from "i18next";
import { engine, queryClient } from "../../api";
import { navigate } from "../../state/navigation";
import { toast, toastProblem } from "../../state/toasts";

export function useNotes() {
  return useQuery({ queryKey: ["notes", "list"], queryFn: engine.notes, refetchOnWindowFocus: true });
}

export function useNoteText(name: string) {
  return useQuery({ queryKey: ["notes", "text", name], queryFn: () => engine.noteText(name), gcTime: 0 });
}

export function refreshNotes(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["notes"] });
}

/** Imports every file that can be used, and says why of each that cannot. */
export function useImport() {
  return useMutation({
    mutationFn: async (files: File[]) => {
      const names: string[] = [];
      for (const file of files) await engine.importNote(file).then((name) => names.push(name), toastProblem);
      await refreshNotes();
      return names;
    },
    onSuccess: (names) => {
      if (names.length === 0) return;
      toast({ text: t("notes.imported", { count: names.length }) });
      navigate({ screen: "notes", name: names[0] });
    },
  });
}
