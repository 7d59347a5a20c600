import { create } from "zustand";
import type { Category } from "../../../api";
import { FIT, type Zoom } from "../stage/zoom";
import { MOMENTS, type Moment } from "./preferences";

/** What the stage and the tabs look at together. It lasts while one run is open. */
interface Inspection {
  moment: Moment;
  zoom: Zoom;
  /** The id of the element under the pointer, on the screenshot or in the list. */
  pointed: number | null;
  /** The id of the element that was clicked. */
  pinned: number | null;
  /** The category that the legend singles out. */
  category: Category | null;
}

export const AT_REST: Inspection = { moment: "action", zoom: FIT, pointed: null, pinned: null, category: null };

export const useInspection = create(() => AT_REST);

export const inspect: (changes: Partial<Inspection>) => void = useInspection.setState;

export function changeZoom(change: (zoom: Zoom) => Zoom): void {
  useInspection.setState(({ zoom }) => ({ zoom: change(zoom) }));
}

export function shiftMoment(by: number): void {
  useInspection.setState(({ moment }) => ({ moment: MOMENTS[MOMENTS.indexOf(moment) + by] ?? moment }));
}
