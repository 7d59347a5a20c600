// Waymark's script in each frame's isolated world. Expected failures come back as values.

import * as aiming from "./act/aim";
import * as dropdown from "./act/dropdown";
import * as editing from "./act/editing";
import * as fields from "./act/fields";
import { foresee, leadsAway } from "./act/foresee";
import { scroll } from "./act/scroll";
import * as selection from "./act/selection";
import { controlsAround, pointedValue } from "./bar/aims";
import * as bar from "./bar/bar";
import { listen } from "./bridge";
import { forgetEntry, givenFile } from "./demonstration/entries";
import { attend, keepListening } from "./demonstration/listen";
import { restAfter } from "./demonstration/strokes";
import { adoptClosedRoot } from "./dom";
import { documentName, handleOf } from "./handles";
import { awaitRows, noteEnd, planMove } from "./lists/moves";
import { particulars } from "./lists/particulars";
import { listHolding, lists, listsChanged } from "./lists/reading";
import { hiddenBoxes } from "./mask/boxes";
import * as clipboard from "./mask/clipboard";
import * as secrets from "./mask/entry";
import { prepareToPrint } from "./mask/printout";
import { closedSections } from "./see/sections";
import { glimpse, snapshot } from "./see/snapshot";
import { layOut } from "./see/stillness";
import { watchRoot } from "./watch/activity";
import { awaitOwed, hasTimers, nextFrame, settle } from "./watch/settle";

const size = () => ({ x: innerWidth, y: innerHeight });
/** All the text in an element, or null once it has left the document. */
const wording = (key: number) => handleOf(key)?.el.textContent.slice(0, 100_000) ?? null;
const seeing = { layOut, snapshot, glimpse, size, wording, hiddenBoxes, closedSections };
const watching = { settle, nextFrame, awaitOwed, hasTimers, restAfter, forgetEntry };
const acting = { ...aiming, ...editing, ...fields, ...dropdown, ...selection, foresee, leadsAway, scroll };
const listing = { lists, listsChanged, listHolding, planMove, awaitRows, noteEnd, particulars };
const methods: Record<string, (...args: never[]) => unknown> = {
  ...seeing,
  ...watching,
  ...acting,
  ...listing,
  ...secrets,
  ...clipboard,
  ...bar,
  pointedValue,
  controlsAround,
  prepareToPrint,
};

/** An escaped backslash, or half a surrogate pair, which `JSON.stringify` escapes and Rust rejects. */
const ESCAPE = /\\(\\|ud[89a-f]..)/g;

const waymark = {
  document: documentName,
  node: (key: number) => handleOf(key)?.el,
  adopt: adoptClosedRoot,
  attend,
  givenFile,
  /** One string crosses DevTools faster than a tree of values, and can be made well-formed in one go. */
  async call(method: string, args: never[]): Promise<string> {
    listen();
    keepListening();
    const result = await methods[method]?.(...args);
    return JSON.stringify(result ?? null).replace(ESCAPE, (found) => (found.length > 2 ? "\ufffd" : found));
  },
};

if (!Object.hasOwn(globalThis, "waymark")) {
  Object.defineProperty(globalThis, "waymark", { value: waymark });
  watchRoot(document);
}
