import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { create } from "zustand";
import { type Control, engine } from "../../../api";
import { toastProblem } from "../../../state/toasts";
import type { RunView } from "../runView";

export type Move = Exclude<Control["kind"], "correct">;

/** A hold that was asked for after event `seq`. The log has it only once the run really stands. */
interface Wish {
  hold: "paused" | "taken_over";
  seq: number;
}

const LEADS_TO: Partial<Record<Move, Wish["hold"]>> = { pause: "paused", step: "paused", take_over: "taken_over" };

/** By run, so that a wish outlasts a visit to another screen. */
const useWishes = create<Partial<Record<string, Wish>>>(() => ({}));
const setWish = (id: string, wish?: Wish) => useWishes.setState({ [id]: wish });

export type Standing = "running" | "queued" | "pausing" | "paused" | "taking_over" | "taken_over" | "asking" | "ended";

function standingOf({ result, hold, waiting }: RunView, wish?: Wish): Standing {
  if (result) return "ended";
  if (hold === "taken_over" || hold === "queued") return hold;
  if (wish?.hold === "taken_over") return "taking_over";
  if (waiting) return "asking";
  return wish ? "pausing" : (hold ?? "running");
}

const OPEN_MOVES: Record<Standing, Move[]> = {
  running: ["pause", "take_over"],
  queued: [],
  pausing: ["resume", "take_over"],
  paused: ["resume", "step", "take_over"],
  taking_over: [],
  taken_over: ["hand_back"],
  asking: ["take_over"],
  ended: [],
};

export interface Steering {
  standing: Standing;
  /** Whether the run is this window's. Undefined until that is known. */
  own: boolean | undefined;
  can(move: Move): boolean;
  /** Does nothing where the move is not open. */
  make(move: Move): void;
}

export function useSteering(id: string, run: RunView): Steering {
  const { data: own } = useQuery({ queryKey: ["own-run", id], queryFn: () => engine.isOwnRun(id) });
  const wish = useWishes((wishes) => wishes[id]);
  const settled = wish !== undefined && (run.result !== null || (run.seq > wish.seq && run.hold === wish.hold));
  useEffect(() => {
    if (settled) setWish(id);
  }, [id, settled]);

  const control = useMutation({
    scope: { id: `control-${id}` },
    mutationFn: (kind: Move) => engine.control(id, { kind }),
    onError: (problem) => {
      setWish(id);
      toastProblem(problem);
    },
  });
  const standing = standingOf(run, settled ? undefined : wish);
  const can = (move: Move) => own === true && OPEN_MOVES[standing].includes(move);
  const make = (move: Move) => {
    if (!can(move)) return;
    const hold = LEADS_TO[move];
    setWish(id, hold && { hold, seq: run.seq });
    control.mutate(move);
  };
  return { standing, own, can, make };
}
