// Swatches, seats, the squares of a board: what no words tell apart is told by its look and its place.

import { center, type Point } from "../geometry";
import { colourOf, describeColour } from "./colours";
import { isControl } from "./controls";
import { isField } from "./roles";
import { type Box, boxesIn, boxesUnder, enclosing } from "./tree";

/** Centres closer than this are in one row or column. */
const ALIGNED = 4;

export const isWordless = ({ control }: Box) => !control?.name || control.namedBy === "class";
export const isDrawn = (box: Box) => box.el instanceof SVGGraphicsElement && box.tag !== "svg";

export function describeAppearances(root: Box): void {
  const mute = boxesUnder(
    root,
    (box) => isControl(box) && !box.control?.appearance && (isWordless(box) || isDrawn(box)),
  );
  const kindOf = (box: Box) => (isDrawn(box) ? "drawn" : `${box.control?.role} ${box.control?.name}`);
  for (const namesakes of Map.groupBy(mute, kindOf).values()) {
    const looks = namesakes.map(lookOf);
    const looksTell = new Set(looks).size > 1;
    const cells = gridOf(namesakes);
    namesakes.forEach((box, at) => {
      if (!box.control || isField(box.control.role)) return;
      const look = looksTell || isDrawn(box) || !box.control.name ? looks[at] : "";
      const place = cells?.[at] ?? (isDrawn(box) ? spotOf(box) : "");
      box.control.appearance = [look, place].filter(Boolean).join(", ");
    });
  }
}

function lookOf(box: Box): string {
  const [only, ...others] = boxesIn(box);
  const own = isDrawn(box) ? shapeOf(box) : pictureOf(box) || fillOf(box);
  return own || (only && others.length === 0 && only.tag !== "svg" ? lookOf(only) : "");
}

function pictureOf({ style }: Box): string {
  const file = /url\("(?!data:)[^"]*?([\w.@-]{1,40})(\?[^"]*)?"\)/.exec(`${style.content} ${style.backgroundImage}`);
  return file ? `picture ${file[1]}` : "";
}

/** A native control's own grey says nothing. */
function fillOf({ el, style }: Box): string {
  const colour = colourOf(style.backgroundColor);
  const isNative = el.matches("input, button") && style.backgroundColor === "rgb(239, 239, 239)";
  return colour[3] > 0.5 && !isNative ? describeColour(colour) : "";
}

function shapeOf({ el, tag, rect, style }: Box): string {
  if (tag === "g" || tag === "a") return "";
  const paint = [style.fill, style.stroke].find(
    (it) => it !== "none" && !it.startsWith("url") && colourOf(it)[3] > 0.1,
  );
  const corners = el instanceof SVGPolygonElement ? el.points.length : 0;
  const name = corners === 3 ? "triangle" : tag === "rect" ? "rectangle" : tag;
  const size = `${Math.round(rect.width)}x${Math.round(rect.height)}`;
  return [paint && describeColour(colourOf(paint)), name, size].filter(Boolean).join(" ");
}

/** In pixels from the corner of its drawing. */
function spotOf(box: Box): string {
  const [{ x, y }, drawing] = [center(box.rect), enclosing(box, ({ tag }) => tag === "svg") ?? box];
  return `at ${Math.round(x - drawing.rect.x)},${Math.round(y - drawing.rect.y)}`;
}

/** Each box's row and column, if together they fill most of a grid. Those in a list's rows go by their row. */
function gridOf(boxes: Box[]): string[] | undefined {
  if (boxes.length < 4 || boxes.some((box) => enclosing(box, ({ list }) => list !== undefined))) return undefined;
  const centres = boxes.map(({ rect }) => center(rect));
  const [rows, columns] = [linesOf(centres, "y"), linesOf(centres, "x")];
  if (Math.min(rows.length, columns.length) < 2 || rows.length * columns.length > boxes.length * 1.5) return undefined;
  const numberIn = (lines: number[], place: number) => lines.findLastIndex((line) => line <= place) + 1;
  return centres.map(({ x, y }) => `row ${numberIn(rows, y)} column ${numberIn(columns, x)}`);
}

function linesOf(points: Point[], axis: keyof Point): number[] {
  const places = points.map((point) => point[axis]).sort((a, b) => a - b);
  return places.filter((place, at) => place - (places[at - 1] ?? -Infinity) > ALIGNED);
}
