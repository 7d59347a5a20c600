import { useQuery } from "@tanstack/react-query";
import { engine, type RunResult } from "../../api";

const REFRESH_MS = 2000;

/** The turns before and after run `id`, which is followed by its own log. */
export function useTurns(id: string) {
  const { data, error, isPending } = useQuery({
    queryKey: ["conversation", id],
    queryFn: async () => around(await engine.conversation(id), id),
    refetchInterval: ({ state }) => state.data?.later.at(-1)?.outcome === "running" && REFRESH_MS,
    // A task may lose its password, and a turn may be deleted, before the next visit.
    gcTime: 0,
  });
  return { earlier: data?.earlier ?? [], later: data?.later ?? [], problem: error, isPending };
}

function around(turns: RunResult[], id: string) {
  const at = turns.findIndex((turn) => turn.id === id);
  return { earlier: turns.slice(0, Math.max(at, 0)), later: turns.slice(at + 1) };
}
