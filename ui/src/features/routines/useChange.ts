import { useMutation } from "@tanstack/react-query";
import { queryClient } from "../../api";

/** A call after which routines, batches and schedules are read again. */
export function useChange<Result, Argument = void>(change: (argument: Argument) => Promise<Result>) {
  return useMutation({
    mutationFn: change,
    onSettled: () => queryClient.invalidateQueries({ queryKey: ["routines"] }),
  });
}
