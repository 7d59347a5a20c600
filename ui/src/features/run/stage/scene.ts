import type { Gesture, Point, Rect, Target } from "../../../api";
import { type ChangedBox, changedBoxes } from "../difference";
import type { Frame, Step } from "../runView";
import { centreOf } from "./geometry";
import { pointsOf } from "./gesture";

/** One screenshot, and what there is to draw on it. */
export interface Scene {
  frame: Frame;
  target?: Target | null;
  /** What was done by sight. */
  gesture?: Gesture | null;
  changes?: ChangedBox[];
  /** Where a value of the result stands. */
  source?: Rect;
}

/** A step that left the page alone has no later picture, and the first step has no earlier one. */
export function sceneAt(step: Step, moment: "before" | "action" | "after"): Scene | null {
  const { before, after, report, sight } = step;
  if (moment === "action" && before) {
    // A step by sight aimed at a place, so the element that lay there is not drawn as its target.
    if (sight) return { frame: before, gesture: sight.gesture };
    if (report?.target) return { frame: before, target: report.target };
    // What was declined, or still waits, has only the target that the person was shown.
    const asked = step.questions.findLast(({ approval }) => approval?.target);
    if (asked?.frame) return { frame: asked.frame, target: asked.approval?.target };
  }
  const frame = moment === "before" ? before : (after ?? before);
  if (!frame || !before || !after || moment === "action") return frame && { frame };
  return { frame, changes: changedBoxes(before.observation, after.observation, moment) };
}

/** The earlier picture with the action's marks, beside the later one. */
export function scenesSideBySide(step: Step): [Scene | null, Scene | null] {
  const [before, action] = [sceneAt(step, "before"), sceneAt(step, "action")];
  return [before && { ...action, ...before }, sceneAt(step, "after")];
}

/** The place that the scene is about. */
export function focusOf({ target, gesture, source }: Scene): Point | undefined {
  if (source) return centreOf(source);
  return target ? (target.point ?? centreOf(target.element.rect)) : pointsOf(gesture)[0];
}
