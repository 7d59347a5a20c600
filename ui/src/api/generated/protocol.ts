// Generated from waymark-protocol and the shell's table of commands by:
// WAYMARK_WRITE_TYPES=1 cargo test -p waymark-protocol --test typescript

import type { Channel } from "@tauri-apps/api/core";
import { call, send } from "../call";

export type About = { version: string,
/**
 * The home folder.
 */
folder: string,
/**
 * Whether Waymark goes on when its window is closed.
 */
has_tray: boolean, starts_at_login: boolean, };

/**
 * What the person is asked to point at.
 */
export type Aim = "list" | "value" | "element";

/**
 * A provider's wire format.
 */
export type Api = "chat" | "responses" | "anthropic";

/**
 * A call that waits for the person's yes or no.
 */
export type Approval = { concern: Concern, call: ToolCall,
/**
 * What it would act on, placed in the newest observation before the question.
 */
target: Target | null,
/**
 * The row, dialog or heading that names what it is done to.
 */
record: string,
/**
 * What it would send, under the page's labels.
 */
values: Array<Entry>,
/**
 * The person may allow the rest of its kind in this run.
 */
has_kind: boolean, };

/**
 * Which actions wait for the person.
 */
export type Approve = "always" | "risky" | "never";

export type AskReason = "question" | "wall" | "loop" | "approval";

/**
 * A file that goes with a task. The run finds it in its workspace under this name.
 */
export type Attachment = { name: string, hash: string, bytes: number, };

export type Author = "user" | "routine" | "note" | "model";

export type Batch = { id: string, routine: string,
/**
 * The name of the file that its rows came from.
 */
file: string, source: BatchSource,
/**
 * Milliseconds since the Unix epoch.
 */
started_at: number, progress: Progress, rows: number,
/**
 * Rows that ended verified or unverified, with no write amiss.
 */
succeeded: number, failed: number, flagged: number,
/**
 * Why it stopped by itself.
 */
problem: Problem | null, };

/**
 * A spreadsheet as a batch would read it.
 */
export type BatchPreview = { rows: number,
/**
 * The first few.
 */
sample: Array<{ [key in string]: string }>,
/**
 * What keeps it from running. Each names its row, its column and the cause.
 */
faults: Array<Fact>, source: BatchSource, };

export type BatchRow = {
/**
 * As the spreadsheet numbers it.
 */
row: number, inputs: { [key in string]: string }, run: string | null,
/**
 * None until it has started.
 */
outcome: Outcome | null,
/**
 * It did not succeed, yet may have changed the site, so only the person can have it run again.
 */
flagged: boolean,
/**
 * The site has taken something of it, so it never runs again.
 */
written: boolean,
/**
 * The answer, or what went wrong.
 */
note: Fact, };

/**
 * How a batch's file was read, and what of it is not played.
 */
export type BatchSource = {
/**
 * None for a workbook.
 */
encoding: string | null,
/**
 * How many rows the workbook hides or filters out, and the numbers of the first few.
 */
hidden_rows: number, first_hidden_rows: Array<number>,
/**
 * Those that have rows under the inputs' headings.
 */
hidden_sheets: Array<string>, total_row: number | null, };

export type BlockReason = "not_allowed" | "denied" | "private";

/**
 * A host that was sent nothing.
 */
export type BlockedHost = {
/**
 * As it would be written in an allow list.
 */
host: string, reason: BlockReason, };

/**
 * What one task may reach and do.
 */
export type Bounds = {
/**
 * The only hosts that may be reached, such as `example.com` or `*.example.com`. Empty allows any.
 */
allow: Array<string>,
/**
 * Hosts that may not be reached, beside those in the settings.
 */
deny: Array<string>, secrets: Array<SecretGrant>,
/**
 * Without one, the settings decide.
 */
approve: Approve | null, };

export type BrowserSettings = {
/**
 * Without one, an installed Chrome, Chromium or Edge is looked for.
 */
path: string | null,
/**
 * Hide the browser even where there is a display.
 */
headless: boolean, trusted_certificates: Array<Certificate>,
/**
 * How long the browser waits for a follow-up. Without one, [`DEFAULT_IDLE_MINUTES`].
 */
idle_minutes?: number, };

/**
 * How well a vision model hits the targets of the bundled page.
 */
export type Calibration = { space: CoordinateSpace, targets: number, hits: number,
/**
 * In CSS pixels, over the replies that gave a point.
 */
mean_error: number | null,
/**
 * Set if the replies fit the other coordinate space much better.
 */
likelier_space: CoordinateSpace | null, };

export type Carrier = "form" | "request" | "socket" | "storage";

export type Category = "input" | "button" | "link" | "tab" | "select" | "checkbox" | "date" | "calendar" | "navigation" | "modal" | "other";

export type CellTest = "contains" | "lacks" | "is" | "is_not" | "at_least" | "at_most";

/**
 * An intranet's certificate, which the browser is to trust.
 */
export type Certificate = { name: string,
/**
 * In base64.
 */
der: string,
/**
 * The hosts that may present this very certificate. A name may start with `*.`.
 */
hosts: Array<string>,
/**
 * Whatever it has issued is trusted too.
 */
is_authority: boolean,
/**
 * In seconds since 1970.
 */
expires: number, };

export type Check = { "kind": "field", name: string, equals: string, } | { "kind": "url", contains: string, } | { "kind": "text", contains: string, } | { "kind": "absent", contains: string, } | { "kind": "rows", contains: Array<string>, at_least: number,
/**
 * What the page says when there are no results, which then counts as a result.
 */
or_text: string | null, } | { "kind": "output", fields: Array<string>, } | { "kind": "file", path: string, contains: Array<string>, };

export type CheckResult = { author: Author, met: boolean,
/**
 * The fact in English.
 */
found: string,
/**
 * What stood on the page or in the data. Older histories have only `found`.
 */
fact: Fact | null, } & ({ "kind": "field", name: string, equals: string, } | { "kind": "url", contains: string, } | { "kind": "text", contains: string, } | { "kind": "absent", contains: string, } | { "kind": "rows", contains: Array<string>, at_least: number,
/**
 * What the page says when there are no results, which then counts as a result.
 */
or_text: string | null, } | { "kind": "output", fields: Array<string>, } | { "kind": "file", path: string, contains: Array<string>, });

export type ChromeState = "off" | "found" | "asking" | "connected";

export type ChromeTab = { id: string, title: string, url: string, };

export type Citation = { name: string, kind: EvidenceKind,
/**
 * A list's or page's title, a write's control, a file's path or a tool's name.
 */
title: string, source: Source, };

export type Concern = "pay" | "order" | "delete" | "commit" | "unasked" | "unclear" | "carry" | "unsandboxed_code" | "any_action";

/**
 * What a connection test found.
 */
export type ConnectionTest = { duration_ms: number,
/**
 * Whether the model answered with a native tool call, without which it cannot browse.
 */
calls_tools: boolean, };

export type Control = { "kind": "pause" } | { "kind": "step" } | { "kind": "resume" } | { "kind": "correct", text: string, } | { "kind": "take_over" } | { "kind": "hand_back" };

export type CoordinateSpace = "pixels" | "thousandths";

export type Currency = "CNY" | "USD" | "EUR";

export type DesktopEvent = { "kind": "run_chosen", id: string, } | { "kind": "files_over" } | { "kind": "files_left" } | { "kind": "files_dropped", count: number, };

export type Diagnosis = { part: Part, health: Health,
/**
 * What was found, in no language: a version, a name, an address or a folder.
 */
found: string, problem: Problem | null, };

/**
 * The form in which a vision model is asked for an action and gives it.
 */
export type Dialect = "json" | "tool_call" | "ui_tars";

/**
 * An `alert`, `confirm`, `prompt` or `beforeunload` box that waits for an answer.
 */
export type Dialog = { kind: string, message: string, };

export type DiffLine = { change: LineChange, text: string, };

/**
 * What the home folder holds. Sizes are in bytes.
 */
export type DiskUse = { folder: string, runs: number, starred_runs: number, log: number,
/**
 * Screenshots, requests and attached files.
 */
evidence: number, workspaces: number, profiles: number, };

/**
 * One thing that left a page, and what came back.
 */
export type Dispatch = { carrier: Carrier, method: string,
/**
 * For storage, its name.
 */
url: string,
/**
 * A remote call's or GraphQL operation's name.
 */
operation: string | null,
/**
 * The start of each body, masked.
 */
sent: string, answer: string | null, status: number | null, };

/**
 * A file that a page sent.
 */
export type Download = {
/**
 * Once it is saved, this is its path in the workspace.
 */
name: string,
/**
 * How many have come.
 */
bytes: number, } & ({ "state": "running" } | { "state": "saved" } | { "state": "failed", cause: string, fact: Fact | null, });

/**
 * Who chose the steps.
 */
export type Driver = { "kind": "model", model: string, base_url: string, } | { "kind": "routine", name: string, inputs: { [key in string]: string }, } | { "kind": "person",
/**
 * It adds to this routine, whose steps up to `step` are played first.
 */
routine: string | null, step: number,
/**
 * It only picks the element of the step after those.
 */
picks: boolean, };

/**
 * Something on the page that can be acted on.
 */
export type Element = { id: number,
/**
 * The word after the id in its line: `input`, `button`, `link`, `calendar`, `option`, ...
 */
role: string, name: string,
/**
 * What a field holds. A password shows as a fixed mask.
 */
value: string | null,
/**
 * It is a field for a password, whether or not that is shown.
 */
password: boolean,
/**
 * A calendar cell's day, as YYYY-MM-DD.
 */
date: string | null,
/**
 * The rest of its line, worded for a model.
 */
detail: string,
/**
 * `around`, worded for a reader.
 */
context: string, states: Array<ElementState>, category: Category,
/**
 * From 0 to 1: how strongly `signals` support the category.
 */
confidence: number, signals: Array<string>, rect: Rect,
/**
 * What is left of `rect` where a frame or a scrolling box cuts it off, which may be nothing.
 */
shown?: Rect | null,
/**
 * The page's further words for it: a placeholder, a label, a select's first options, a day's price.
 */
captions?: Array<string>,
/**
 * The text of the row, card or dialog around it, which tells it from its namesakes. A long piece is only begun.
 */
around?: Array<string>,
/**
 * What was typed into a password, with its secrets as placeholders.
 */
typed?: string | null,
/**
 * How far it is scrolled, if it scrolls.
 */
scrolled?: Point | null,
/**
 * A file can be dropped on it.
 */
takes_drops?: boolean,
/**
 * It is moved by the arrow keys alone.
 */
takes_arrows?: boolean,
/**
 * Which line of its observation's `text` it is, from 0.
 */
line?: number | null, };

export type ElementState = "disabled" | "covered" | "checked" | "unchecked" | "selected" | "expanded" | "collapsed" | "readonly" | "required" | "invalid" | "focused" | "unreadable";

/**
 * A value that was entered or picked, under its label.
 */
export type Entry = { label: string, before: string | null, entered: string,
/**
 * What a fresh load found.
 */
after: string | null, state: WriteState, };

export type EvalRequest = { suite: string,
/**
 * Task ids or tags. Empty takes all.
 */
only: Array<string>,
/**
 * Draw this many of the tasks, by the seed.
 */
sample: number | null, seed: number,
/**
 * How often each task is tried. 0 counts as 1.
 */
repeats: number,
/**
 * Model names at the one endpoint. Empty takes the usual model.
 */
models: Array<string>,
/**
 * Empty takes the usual strategy.
 */
strategies: Array<Strategy>,
/**
 * How many trials go at once. 0 counts as 1.
 */
parallel: number,
/**
 * Take only the first number's share of the drawn tasks, out of as many shares as the second says.
 */
shard: [number, number] | null, };

export type Evaluation = { id: string, request: EvalRequest,
/**
 * Milliseconds since the Unix epoch.
 */
started_at: number, progress: Progress,
/**
 * How many trials it will have when finished.
 */
planned: number, scores: Array<Score>,
/**
 * A list of evaluations leaves these out.
 */
trials: Array<Trial>,
/**
 * Why it stopped by itself.
 */
problem: Problem | null, };

export type EvidenceKind = "write" | "list" | "page" | "file" | "tool";

/**
 * One request to the examiner, and its reply.
 */
export type Examination = { inquiry: Inquiry, model: string, request: string | null, call: ToolCall | null,
/**
 * Why the reply was of no use.
 */
fault: Fact | null, usage: Usage, duration_ms: number, };

export type ExportFormat = "csv" | "xlsx" | "json" | "html" | "folder";

/**
 * A variant of a `worded!` enum, in the form that is stored and sent to the window.
 */
export type Fact = {
/**
 * Such as `Effect.NowAt`.
 */
kind: string,
/**
 * Texts, numbers, facts, and lists of those.
 */
args: { [key in string]: JsonValue }, };

export type FailedRequest = { method: string, url: string,
/**
 * The status code, or the network error.
 */
reason: string, };

export type Failure = "max_steps" | "timeout" | "loop" | "checks_unmet" | "gave_up" | "model" | "browser";

/**
 * What a person adds to a conversation.
 */
export type FollowUp = {
/**
 * Without any, the last turn goes on where it stopped.
 */
text: string, files: Array<Attachment>, };

/**
 * One atomic action at a place, not on an element.
 */
export type Gesture = { "kind": "click", point: Point, } | { "kind": "double_click", point: Point, } | { "kind": "right_click", point: Point, } | { "kind": "hover", point: Point, } | { "kind": "drag", from: Point, to: Point, } | { "kind": "type", text: string, point: Point | null, clear: boolean, enter: boolean, } | { "kind": "key", key: string, } | { "kind": "scroll", point: Point | null, right: number, down: number, } | { "kind": "wait", seconds: number, };

export type GroupKind = "conversation" | "batch";

export type Health = "working" | "absent" | "faulty";

export type HistoryEntry = { starred: boolean,
/**
 * How many records it has, also where they are left out.
 */
rows: number,
/**
 * Set by a grouped search, for a batch and for a conversation of several turns.
 */
group?: HistoryGroup, id: string, task: string, turn?: Turn, batch?: string, outcome: Outcome,
/**
 * Why a run that is still `running` stands still.
 */
hold: Hold | null, failure: Failure | null,
/**
 * Why a run did not finish, and how to mend it.
 */
problem: Problem | null, answer: string, data: Array<{ [key in string]: JsonValue }>,
/**
 * One for each record: where it was seen, or null if it was not.
 */
sources: Array<Source | null>,
/**
 * The fields of `data` that the model worked out itself, and that no page vouches for.
 */
computed: Array<string>,
/**
 * The query whose rows are `data`.
 */
sql: string | null,
/**
 * The lists that `data` was drawn from.
 */
lists: Array<ListSummary>,
/**
 * The blob of the lists that it leaves to later turns.
 */
shelf?: string,
/**
 * The files that it wrote or downloaded, each as it last stood.
 */
files: Array<MadeFile>, plan: Array<PlanPart>, blocked: Array<BlockedHost>, final_url: string, steps: number, model_calls: number, examiner_calls: number, checks: Array<CheckResult>, requirements: Array<RequirementResult>,
/**
 * What it changed, or tried to.
 */
writes: Array<Receipt>, driver: Driver, usage: Usage,
/**
 * Milliseconds since the Unix epoch.
 */
started_at: number, duration_ms: number, };

/**
 * The values that the history can be filtered by.
 */
export type HistoryFacets = { sites: Array<string>, models: Array<string>, };

/**
 * The runs that one entry of the history stands for.
 */
export type HistoryGroup = { kind: GroupKind,
/**
 * The conversation's or the batch's.
 */
id: string,
/**
 * A conversation's first task, or a batch's routine.
 */
title: string,
/**
 * The oldest first.
 */
runs: Array<string>,
/**
 * How many of them are verified, and how many still run.
 */
verified: number, running: number, };

/**
 * Newest first.
 */
export type HistoryPage = { runs: Array<HistoryEntry>,
/**
 * What to ask with for the older runs, if there are any.
 */
next: number | null, };

/**
 * Every part that is given must fit.
 */
export type HistoryQuery = {
/**
 * Words to find in the task, the answer or an address.
 */
text: string, outcome: Outcome | null,
/**
 * One of [`HistoryFacets::sites`].
 */
site: string | null,
/**
 * One of [`HistoryFacets::models`].
 */
model: string | null,
/**
 * The earliest start, in milliseconds since the Unix epoch.
 */
from: number | null,
/**
 * The first start that is too late.
 */
until: number | null, starred: boolean,
/**
 * A conversation or a batch is one entry: that of its newest run that fits.
 */
grouped?: boolean, };

/**
 * Why a run that has not ended stands still. Its clock does too.
 */
export type Hold = "queued" | "paused" | "taken_over" | "asking";

/**
 * What came of importing another program's file. Each line names a key of that file.
 */
export type ImportReport = { carried: Array<Fact>, left: Array<LeftBehind>, };

/**
 * A value that a sample or a routine asks for.
 */
export type InputField = { name: string, kind: InputKind,
/**
 * A date is YYYY-MM-DD.
 */
default: string | null,
/**
 * Values to offer. Others may be typed.
 */
suggestions: Array<string>, };

export type InputKind = "text" | "date";

export type Inquiry = "requirements" | "verdict" | "intent" | "carry";

/**
 * What an action is for.
 */
export type Intent = "look" | "edit" | "commit";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type KeptColumn = { column: string,
/**
 * Its heading in the result.
 */
name: string, };

/**
 * What may be shown of one.
 */
export type KeptLogin = {
/**
 * A host, with its port if that is not the usual one.
 */
site: string,
/**
 * Where to go to sign in again.
 */
url: string,
/**
 * When the person signed in, in milliseconds since the Unix epoch.
 */
kept_at: number, };

/**
 * Where saved keys go.
 */
export type KeyStore = { "kind": "system" } | { "kind": "file", path: string, };

export type Language = "en" | "zh";

export type LeftBehind = { what: Fact, why: Fact, };

/**
 * A note that fits the task, and was not used.
 */
export type LeftOutNote = { note: string, reason: LeftOutReason,
/**
 * The expiry date, or the landmarks that are gone.
 */
detail: string, fact: Fact | null, };

export type LeftOutReason = "expired" | "outdated";

export type Limits = { max_steps: number, timeout_seconds: number,
/**
 * The model's context size. Without one, the server is asked.
 */
context_tokens: number | null, retry: RetryPolicy, };

export type LineChange = "same" | "added" | "removed";

export type ListOrder = { column: string, descending: boolean, };

/**
 * A list as it stood when a model finished, from which a routine learns where the records came from.
 */
export type ListSample = { summary: ListSummary,
/**
 * The [`Column::part`] of each column that has one.
 */
parts: { [key in string]: string },
/**
 * The first ones, if the records were typed.
 */
rows: Array<{ [key in string]: JsonValue }>, aside: boolean,
/**
 * It is on the last page.
 */
is_shown: boolean,
/**
 * The ids of the last observation that showed it, and of those in which the agent had turned to more of it.
 */
last_seen_in: number, turned_in: Array<number>, };

/**
 * Columns go by the page's names for them.
 */
export type ListShape = { columns: Array<KeptColumn>,
/**
 * A row is kept if it meets them all.
 */
filters: Array<RowFilter>, order: ListOrder | null, };

/**
 * A list that a run has read, without its rows.
 */
export type ListSummary = { name: string, title: string, columns: Array<string>, rows: number, pages: number,
/**
 * As the site states it.
 */
total: number | null,
/**
 * Its end was reached, and its count agrees with any total.
 */
complete: boolean,
/**
 * Why it is only a part.
 */
gap: Fact | null, filters: Array<string>, order: ListOrder | null, };

/**
 * A model server that answered on this computer.
 */
export type LocalServer = { name: string, base_url: string, models: Array<string>, };

/**
 * How a routine gets past the sign-in that its demonstration went through.
 */
export type LoginChoice = "secret" | "kept" | "unsaved";

/**
 * A file that a run wrote or downloaded, as it was then.
 */
export type MadeFile = {
/**
 * Inside the workspace, with `/` between folders.
 */
path: string, bytes: number,
/**
 * A copy in the history. A very large file has none.
 */
hash: string | null, };

/**
 * An outside MCP server, as it answered just now.
 */
export type McpServer = { name: string,
/**
 * Its command or its address.
 */
place: string, tools: Array<string>, fault: Fact | null, };

/**
 * The key is not here: it is kept apart and never sent back to the window.
 */
export type ModelSettings = { base_url: string, model: string,
/**
 * Without one, the base URL decides, and an unknown address speaks Chat Completions.
 */
api: Api | null, };

/**
 * The choice of the person's own Chrome, with its logins, over a browser that Waymark starts.
 */
export type MyBrowser = {
/**
 * The tab that they hand over: its id, or words of its title or address. Without one, a new tab is opened.
 */
tab: string | null, };

export type NewsKind = "changed" | "failed";

export type NotePassage = {
/**
 * The note's name.
 */
note: string, title: string, site: string, text: string,
/**
 * Where the note says that its facts come from.
 */
source: string,
/**
 * YYYY-MM-DD.
 */
checked: string,
/**
 * Whether its facts were seen on the site itself.
 */
confirmed: boolean,
/**
 * It is one of the person's own notes.
 */
own: boolean,
/**
 * The note says that the site needs vision.
 */
needs_vision: boolean, };

/**
 * A note as its list shows it.
 */
export type NoteSummary = { name: string, title: string, site: string,
/**
 * YYYY-MM-DD.
 */
checked: string,
/**
 * The last day on which it is used, as YYYY-MM-DD.
 */
expires: string | null, expired: boolean, confirmed: boolean,
/**
 * It is one of the person's own notes.
 */
own: boolean,
/**
 * It stands in for the bundled note of its name.
 */
replaces_bundled: boolean,
/**
 * Why it cannot be read.
 */
fault: Fact | null, };

/**
 * The viewport and its surroundings at one moment.
 */
export type Observation = {
/**
 * Counts up within one browser.
 */
id: number, url: string, title: string,
/**
 * The HTTP status that the page came with.
 */
status: number | null, tabs: Array<Tab>, viewport: Viewport, dialog: Dialog | null, elements: Array<Element>, passages: Array<Passage>,
/**
 * What the pictures are said to show.
 */
pictures?: Array<string>, shown: Shown,
/**
 * All of the above as a model reads it.
 */
text: string, };

export type Outcome = "running" | "verified" | "unverified" | "failed" | "blocked" | "stopped" | "interrupted";

export type Part = "browser" | "model" | "vision" | "embeddings" | "sandbox" | "storage";

export type PartState = "open" | "done";

/**
 * Text that belongs together: one row, one card, or one stretch of prose.
 */
export type Passage = {
/**
 * Its separate pieces of text, in reading order.
 */
cells: Array<string>,
/**
 * Rows and cards of one list share a number. Prose has none.
 */
list: number | null, rect: Rect,
/**
 * For a card, the tag and classes of each cell, as in `h3 title`.
 */
markup?: Array<string>,
/**
 * It is a row in a sidebar, or under a heading such as "You may also like".
 */
aside?: boolean,
/**
 * Each cell without its struck-out figures, if any has one.
 */
standing?: Array<string>, };

/**
 * What a person does on the live picture during a take-over. It is never stored.
 */
export type PersonInput = { "kind": "move", point: Point, } | { "kind": "down", point: Point, clicks: number, } | { "kind": "up", point: Point, clicks: number, } | { "kind": "wheel", point: Point, dx: number, dy: number, } | { "kind": "text", text: string, } | { "kind": "key", key: string, };

/**
 * One part of a task, as the model planned it.
 */
export type PlanPart = { title: string, state: PartState,
/**
 * A part that has checks is ticked by them alone.
 */
checks: Array<CheckResult>, };

export type Point = { x: number, y: number, };

/**
 * A provider's usual address, to start the settings from.
 */
export type Preset = { id: string, name: string, base_url: string,
/**
 * A model to suggest. Local servers have none.
 */
model: string | null, needs_key: boolean,
/**
 * Where to get a key, or a local server's program.
 */
get_url: string, };

/**
 * A page to point at while building checks.
 */
export type Preview = { observation: Observation, screenshot: string | null, };

/**
 * For a million tokens.
 */
export type Price = { currency: Currency, input: number, output: number,
/**
 * Without one, cached input costs as much as any other.
 */
cached: number | null, };

export type Problem = { code: ProblemCode,
/**
 * The fact in English.
 */
message: string,
/**
 * The cause, then how to mend it. Older histories have only the message.
 */
fact: Fact | null, };

/**
 * What kind of remedy a problem has.
 */
export type ProblemCode = "browser_missing" | "browser_failed" | "browser_closed" | "browser_confined" | "profile_in_use" | "my_browser" | "start_page_failed" | "no_model" | "bad_key" | "no_credit" | "model_unreachable" | "model_busy" | "model_rejected" | "model_refused" | "moderated" | "service_off" | "upstream_rejected" | "unusable_reply" | "step_limit" | "time_limit" | "checks_unmet" | "weak_checks" | "context_too_small" | "images_rejected" | "password_hidden" | "login_used" | "loop" | "needs_person" | "wall" | "signed_out" | "needs_approval" | "tool_unavailable" | "gave_up" | "routine_mismatch" | "repair_waits" | "interrupted" | "bad_input" | "storage" | "not_found";

/**
 * A browser profile, which keeps logins from run to run.
 */
export type Profile = { name: string, in_use: boolean, };

/**
 * Of a batch or an evaluation.
 */
export type Progress = "running" | "stopped" | "finished";

export type ProofState = "open" | "proved" | "unproved" | "not_checked";

export type PythonMode = "automatic" | "daytona" | "off";

export type PythonSettings = { mode: PythonMode,
/**
 * Without one, the hosted service.
 */
daytona_url: string | null,
/**
 * The region.
 */
daytona_target: string | null, seconds: number, memory_mb: number, };

/**
 * What a query gave that proved a requirement.
 */
export type QuerySample = { sql: string, count: number,
/**
 * The first ones.
 */
rows: Array<{ [key in string]: JsonValue }>, };

/**
 * What was looked up for a task on one site.
 */
export type Recall = {
/**
 * The best first.
 */
passages: Array<NotePassage>, left_out: Array<LeftOutNote>,
/**
 * What went wrong on the way, such as a note that cannot be read.
 */
warnings: Array<string>,
/**
 * The same, one for one. Older histories have only the warnings.
 */
facts: Array<Fact>, };

/**
 * All that one action wrote.
 */
export type Receipt = { name: string, state: WriteState,
/**
 * The fact in English.
 */
summary: string,
/**
 * How it stands, and why.
 */
fact: Fact, control: string,
/**
 * The row, form or page heading that the control stood in.
 */
record: string, url: string, values: Array<Entry>, dispatches: Array<Dispatch>,
/**
 * What the page then said.
 */
said: Array<string>, intent: Intent | null,
/**
 * The later write that mended or undid it.
 */
superseded_by: string | null,
/**
 * No requirement asked for it.
 */
side_effect: boolean,
/**
 * Why the examiner holds that side effect to be harmless.
 */
harmless: string | null, source: Source, };

/**
 * What a demonstration has shown so far.
 */
export type Recording = {
/**
 * Without its detours and corrected entries.
 */
steps: Array<RoutineStep>,
/**
 * The values that could become inputs, each as its default.
 */
inputs: Array<InputField>,
/**
 * A free name for its routine, and words for its task.
 */
name: string, task: string,
/**
 * The person signed in.
 */
signs_in: boolean,
/**
 * The routine that it adds steps to.
 */
routine: string | null, };

export type Rect = { x: number, y: number, width: number, height: number, };

/**
 * How a model got past a step that no longer fitted. It waits for the person to accept it.
 */
export type Repair = { run: string,
/**
 * The routine's whole file, from the old to the new.
 */
diff: Array<DiffLine>,
/**
 * The same for its steps.
 */
steps: Array<StepChange>, };

/**
 * What a tool call really did.
 */
export type Report = { verdict: Verdict,
/**
 * The fact in English, on one line.
 */
summary: string,
/**
 * What changed, or why nothing did. Older histories have only the summary.
 */
fact: Fact | null, target: Target | null,
/**
 * Pieces of text and controls that the action brought.
 */
added: Array<string>,
/**
 * Those that it took away.
 */
removed: Array<string>, failed_requests: Array<FailedRequest>,
/**
 * The text that a reading tool returns. It stands in for the observation in the reply.
 */
output: string | null,
/**
 * The rows and prose that `output` shows.
 */
passages: Array<Passage>, detail: ToolDetail | null,
/**
 * The files that the call wrote or downloaded.
 */
files: Array<MadeFile>,
/**
 * Those that have ended since the call before, and those under way.
 */
downloads: Array<Download>,
/**
 * What the examiner or the routine said that the action is for.
 */
intent?: Intent | null, };

/**
 * One thing that a task asks for.
 */
export type Requirement = {
/**
 * The person's own words.
 */
quote: string, kind: RequirementKind,
/**
 * The days, as YYYY-MM-DD, that the result must be for.
 */
dates: Array<string>, };

export type RequirementKind = "change" | "fact" | "list" | "state" | "context";

export type RequirementResult = { state: ProofState, met: boolean,
/**
 * The fact in English.
 */
why: string,
/**
 * The examiner's reason, or code's if that overruled it.
 */
fact: Fact | null,
/**
 * Only what code found to bear on it.
 */
evidence: Array<Citation>,
/**
 * The query that proves it.
 */
sql: string | null,
/**
 * The person's own words.
 */
quote: string, kind: RequirementKind,
/**
 * The days, as YYYY-MM-DD, that the result must be for.
 */
dates: Array<string>, };

export type RetryPolicy = {
/**
 * How often an address that has never answered is tried, the first time included.
 */
attempts: number,
/**
 * How long a model that is busy, or has become unreachable, is waited for.
 */
wait_seconds: number,
/**
 * The wait after the first failure. It doubles each time.
 */
first_delay_ms: number,
/**
 * How many empty, malformed or talk-only replies in a row end the run.
 */
unusable_replies: number, };

export type RoutineEdit = { "kind": "set_value", step: number, value: string, } | { "kind": "make_input", step: number, name: string, } | { "kind": "set_default", name: string, value: string, } | { "kind": "delete", step: number, } | { "kind": "move", step: number, to: number, } | { "kind": "set_optional", step: number, optional: boolean, } | { "kind": "set_task", text: string, } | { "kind": "drop_requirement", number: number, } | { "kind": "drop_check", number: number, };

/**
 * Why a routine's text cannot be read, and where.
 */
export type RoutineFlaw = { problem: Problem, step: number | null, line: number | null, };

export type RoutineStep = { tool: string,
/**
 * The name of what it acts on.
 */
target: string | null,
/**
 * What it types, chooses, presses or opens.
 */
value: string | null,
/**
 * The input that is all of that value.
 */
input: string | null, is_secret: boolean,
/**
 * It presses Enter after typing.
 */
submit: boolean,
/**
 * What a click leaves its box as.
 */
ticked: boolean | null,
/**
 * The name of where a drag ends.
 */
to: string | null,
/**
 * Its answer to a dialog.
 */
accept: boolean | null,
/**
 * The part of a field's text that it types over.
 */
replace: string | null, is_right_click: boolean, is_double_click: boolean,
/**
 * How often it clicks or presses, if more than once.
 */
times: number | null, optional: boolean,
/**
 * It is done for as long as its target appears.
 */
repeat: boolean,
/**
 * By its words or its intent, it is likely to wait for approval.
 */
is_risky: boolean,
/**
 * Its owner lets it run without asking.
 */
allowed: boolean, };

/**
 * A routine as people read it. Its texts still hold their `{input}` marks.
 */
export type RoutineSummary = { name: string, task: string, start: string, inputs: Array<InputField>, steps: Array<RoutineStep>, requirements: Array<Requirement>,
/**
 * The requirements, counted from 1, that ask for a change which no step makes.
 */
unproved: Array<number>, checks: Array<Check>,
/**
 * The fields of its records.
 */
output: Array<string>,
/**
 * The fact in English.
 */
fault: string | null,
/**
 * Why its file cannot be read.
 */
fact: Fact | null, repair: Repair | null, };

export type RowChange = { "kind": "changed", cells: Array<string>, before: Array<string>, } | { "kind": "added", cells: Array<string>, } | { "kind": "gone", cells: Array<string>, };

export type RowDiff = {
/**
 * The fields of either run. Each row has a cell for every one.
 */
columns: Array<string>,
/**
 * Those that changed, then those that were added, then those that are gone.
 */
rows: Array<RowChange>,
/**
 * How many there are of each kind.
 */
summary: Fact,
/**
 * Why a row that seems to be added or gone may not be.
 */
doubt: Fact | null, };

export type RowFilter = { column: string, test: CellTest, value: string, };

export type RunEvent = {
/**
 * Counts from 1 within a run.
 */
seq: number,
/**
 * Milliseconds since the Unix epoch.
 */
at: number,
/**
 * One model call, or one step of a routine. Opening the start address is step 0.
 */
step: number, } & ({ "type": "started", task: Task, driver: Driver, } | { "type": "observed", observation: Observation, screenshot: string | null, } | { "type": "thought",
/**
 * Older histories name it only as the run's driver.
 */
model: string, text: string, reasoning: string, calls: Array<ToolCall>, usage: Usage,
/**
 * The body of the request that it answers, as it was sent.
 */
request: string | null, duration_ms: number, } | { "type": "acted", call: ToolCall, report: Report, duration_ms: number, } | { "type": "checked", results: Array<CheckResult>, } | { "type": "planned", parts: Array<PlanPart>, } | { "type": "listed", list: ListSummary, } | { "type": "sampled", lists: Array<ListSample>, queries: Array<QuerySample>, } | { "type": "required", requirements: Array<RequirementResult>, } | { "type": "wrote", receipt: Receipt, } | { "type": "examined", examination: Examination, } | { "type": "judged", requirements: Array<RequirementResult>, } | { "type": "blocked", hosts: Array<BlockedHost>, } | { "type": "sighted", evidence: VisionEvidence, } | { "type": "recalled", recall: Recall, } | { "type": "asked", reason: AskReason, question: string,
/**
 * The question as data. Older histories have none.
 */
fact: Fact | null,
/**
 * With the reason `approval`. The answer is then `yes` or `no`.
 */
approval: Approval | null, } | { "type": "answered", answer: string,
/**
 * Set where the question was an approval.
 */
approved: boolean | null, } | { "type": "held", hold: Hold, } | { "type": "resumed" } | { "type": "reached", number: number, } | { "type": "showing" } | { "type": "pointed", name: string, text: string,
/**
 * The page has the name after the value, as a tile does.
 */
name_follows: boolean, } | { "type": "corrected", text: string, } | { "type": "warned", problem: Problem,
/**
 * Set where the run now waits for a model.
 */
wait: Wait | null, } | { "type": "ended", result: RunResult, });

/**
 * A run at a glance: what `--json` prints and the history lists.
 */
export type RunResult = { id: string, task: string, turn?: Turn, batch?: string, outcome: Outcome,
/**
 * Why a run that is still `running` stands still.
 */
hold: Hold | null, failure: Failure | null,
/**
 * Why a run did not finish, and how to mend it.
 */
problem: Problem | null, answer: string, data: Array<{ [key in string]: JsonValue }>,
/**
 * One for each record: where it was seen, or null if it was not.
 */
sources: Array<Source | null>,
/**
 * The fields of `data` that the model worked out itself, and that no page vouches for.
 */
computed: Array<string>,
/**
 * The query whose rows are `data`.
 */
sql: string | null,
/**
 * The lists that `data` was drawn from.
 */
lists: Array<ListSummary>,
/**
 * The blob of the lists that it leaves to later turns.
 */
shelf?: string,
/**
 * The files that it wrote or downloaded, each as it last stood.
 */
files: Array<MadeFile>, plan: Array<PlanPart>, blocked: Array<BlockedHost>, final_url: string, steps: number, model_calls: number, examiner_calls: number, checks: Array<CheckResult>, requirements: Array<RequirementResult>,
/**
 * What it changed, or tried to.
 */
writes: Array<Receipt>, driver: Driver, usage: Usage,
/**
 * Milliseconds since the Unix epoch.
 */
started_at: number, duration_ms: number, };

/**
 * What a subscriber to a run receives.
 */
export type RunUpdate = { "type": "event", event: RunEvent, } | { "type": "delta", step: number, text: string, };

export type SafetySettings = {
/**
 * Hosts that no run may reach.
 */
deny: Array<string>, approve: Approve, };

/**
 * A ready-made task on the practice site.
 */
export type Sample = { id: string,
/**
 * With each input at its default.
 */
task: Task, inputs: Array<InputField>, };

export type SandboxKind = "bubblewrap" | "daytona" | "none";

export type Schedule = {
/**
 * Empty for one that is not saved yet.
 */
id: string, routine: string, inputs: { [key in string]: string },
/**
 * Five cron fields, in this computer's time zone.
 */
cron: string, enabled: boolean,
/**
 * Run once when Waymark is back, if any time was missed. Otherwise missed times are skipped.
 */
catch_up: boolean, };

/**
 * What the person should hear of a scheduled run.
 */
export type ScheduleNews = { routine: string,
/**
 * None if it could not start.
 */
run: string | null,
/**
 * The run that its rows differ from, if that is still in the history.
 */
earlier: string | null, kind: NewsKind,
/**
 * The rows that differ, or else the new answer, or what went wrong.
 */
text: Fact, };

export type ScheduleStatus = { schedule: Schedule,
/**
 * Milliseconds since the Unix epoch.
 */
next_at: number | null, last_at: number | null, last_run: string | null, last_outcome: Outcome | null,
/**
 * Times that passed unused since it last ran on time.
 */
missed: number, };

/**
 * The trials of one model under one strategy.
 */
export type Score = { model: string, strategy: Strategy, trials: number, successes: number,
/**
 * The 95% interval of the success rate, from 0 to 1.
 */
low: number, high: number, false_verified: number, unverified: number,
/**
 * Those of the unverified that the record shows to be right.
 */
right_unverified: number, mean_steps: number, mean_tokens: number, mean_duration_ms: number, failures: { [key in string]: number }, };

export type Search = {
/**
 * The engine that gave the hits.
 */
engine: SearchEngine | null, hits: Array<SearchHit>, misses: Array<SearchMiss>, };

export type SearchEngine = "duckduckgo" | "bing" | "baidu" | "searxng" | "brave" | "tavily";

export type SearchHit = { title: string, url: string, snippet: string, };

/**
 * An engine that was tried and gave nothing.
 */
export type SearchMiss = { engine: SearchEngine, kind: SearchMissKind,
/**
 * The fact in English.
 */
cause: string,
/**
 * Older histories have only the cause.
 */
fact: Fact | null, };

export type SearchMissKind = "no_results" | "blocked" | "failed";

export type SearchSettings = {
/**
 * The engines to try, the first first. Without a list, all that are usable. Empty turns search off.
 */
order: Array<SearchEngine> | null,
/**
 * Addresses to use instead of the usual ones. SearXNG has no usual one.
 */
urls: { [key in SearchEngine]?: string }, };

/**
 * Lets the model type `{{secret:NAME}}` on one host. The value is never here.
 */
export type SecretGrant = { name: string, host: string, };

export type SentConversation = { model: string, turns: Array<SentTurn>, tools: Array<SentTool>, };

export type SentPart = { "kind": "text", text: string, } | { "kind": "reasoning", text: string, } | { "kind": "call", text: string, } | { "kind": "image", bytes: number, };

export type SentRequest = { body: string,
/**
 * Missing where the body is in no wire format that Waymark knows.
 */
conversation: SentConversation | null, };

export type SentRole = "system" | "user" | "assistant" | "tool";

export type SentTool = { name: string, description: string, parameters: Array<string>, };

export type SentTurn = { role: SentRole, parts: Array<SentPart>, };

/**
 * A service other than a model that takes a key.
 */
export type Service = "brave" | "tavily" | "daytona";

export type Settings = {
/**
 * Without one, the system's language is used.
 */
language: Language | null, model: ModelSettings | null,
/**
 * Without one, the main model examines. With no base URL, it is another model at the main one's address.
 */
examiner: ModelSettings | null,
/**
 * An embeddings endpoint, with which site notes are also found by meaning.
 */
embeddings: ModelSettings | null, vision: VisionSettings | null,
/**
 * Also send the main model each screenshot, with numbered boxes.
 */
send_screenshots: boolean, browser: BrowserSettings, search: SearchSettings, python: PythonSettings, safety: SafetySettings,
/**
 * How many runs go at once while the rest queue. Without one, [`DEFAULT_PARALLEL_RUNS`].
 */
parallel_runs: number | null,
/**
 * Runs older than this are deleted, unless they are starred. Without one, all are kept.
 */
keep_days: number | null,
/**
 * By the model's name.
 */
prices: { [key in string]: Price }, };

/**
 * The list that was pointed at, in a shape.
 */
export type ShapedList = {
/**
 * All that it has, kept or not, each with one of its values.
 */
columns: Array<[string, string]>, shape: ListShape,
/**
 * The first of those that the shape keeps.
 */
rows: Array<{ [key in string]: JsonValue }>, kept: number,
/**
 * How many rows it was tried on.
 */
read: number, };

/**
 * What a look at the page came to.
 */
export type Shown = "unseen" | "page" | "overlay" | "blank" | "unreadable";

/**
 * Where a record of the result was seen.
 */
export type Source = { step: number,
/**
 * The id of the observation that `rect` belongs to. The box may lie outside its viewport.
 */
observation: number, rect: Rect,
/**
 * The row, card or passage.
 */
text: string,
/**
 * The earlier turn whose step and observation these are.
 */
run?: string, };

/**
 * What one model used in one month, in runs that are kept or deleted.
 */
export type Spending = {
/**
 * As YYYY-MM, in local time.
 */
month: string,
/**
 * Empty where the server chose it.
 */
model: string, usage: Usage, };

export type StepChange = { change: LineChange, step: RoutineStep, };

/**
 * The page just before a step, in a run that took it.
 */
export type StepPicture = { screenshot: string, viewport: Viewport,
/**
 * Its element, if the picture has that in view.
 */
rect: Rect | null, };

/**
 * How much help a run gets beyond the page's elements.
 */
export type Strategy = "dom" | "knowledge" | "vision";

export type Suite = { name: string, title: string,
/**
 * The title of a practice suite, as data.
 */
caption: Fact | null,
/**
 * None until it has been downloaded.
 */
tasks: number | null,
/**
 * It is one of the person's own.
 */
own: boolean,
/**
 * The fact in English.
 */
fault: string | null,
/**
 * Why it cannot be read.
 */
fact: Fact | null, };

export type Tab = { title: string, url: string, active: boolean, };

/**
 * The element that an action was aimed at, as the observation before the action shows it.
 */
export type Target = { element: Element,
/**
 * Where the pointer went, in the coordinates of that observation.
 */
point: Point | null, };

export type Task = { text: string,
/**
 * Opened before the first model call.
 */
url: string | null, checks: Array<Check>,
/**
 * A template wrote the checks. They are then added conditions, and not the person's own definition of done.
 */
checks_from_template: boolean, limits: Limits, strategy: Strategy,
/**
 * The named browser profile to work in. Without one, the run gets a fresh one.
 */
profile: string | null, my_browser?: MyBrowser, files: Array<Attachment>, bounds: Bounds,
/**
 * Set by the engine on a follow-up.
 */
turn?: Turn,
/**
 * The batch that it is a row of.
 */
batch?: string, };

/**
 * What the person makes of a demonstration.
 */
export type Teaching = { name: string,
/**
 * If empty, the suggested words.
 */
task: string,
/**
 * Each value as it was entered.
 */
inputs: { [key in string]: string }, login: LoginChoice, list: ListShape | null, };

export type ToolCall = { id: string, name: string,
/**
 * An object, or the raw text where the model's JSON could not be read.
 */
arguments: JsonValue, };

/**
 * What a tool's own view shows, beside its call and its output.
 */
export type ToolDetail = { "kind": "search" } & Search | { "kind": "python", sandbox: SandboxKind,
/**
 * None if it was ended at a limit.
 */
exit_code: number | null, } | { "kind": "table", rows: Array<Array<string>>, } | { "kind": "outside", server: string, tool: string,
/**
 * Why the server gave no answer. The output is then this fact in English.
 */
fault?: Fact | null, };

/**
 * One try at one task.
 */
export type Trial = {
/**
 * The task's id in its suite.
 */
task: string, text: string, tags: Array<string>, model: string, strategy: Strategy,
/**
 * Counts from 1.
 */
repeat: number, run: string,
/**
 * What Waymark said of the run.
 */
outcome: Outcome,
/**
 * What the site's own record says of it.
 */
success: boolean,
/**
 * Waymark said verified, and the record disagrees.
 */
false_verified: boolean,
/**
 * With no success: a run's `failure`, `blocked`, `wrong_result`, `wrong_answer` or `side_effect`.
 */
failure: string | null,
/**
 * The fact in English.
 */
finding: string,
/**
 * The judge's reason. Older evaluations have only `finding`.
 */
fact: Fact | null, final_url: string, steps: number, tokens: number, duration_ms: number, };

/**
 * Where a run stands in a conversation. The first run has none.
 */
export type Turn = {
/**
 * The first run, whose id names the conversation.
 */
conversation: string,
/**
 * The run before this one.
 */
follows: string,
/**
 * It has that run's task, and goes on where that stopped.
 */
goes_on: boolean,
/**
 * Its address is where that run ended, and so is not the person's word.
 */
reopens?: boolean, };

export type Usage = { input_tokens: number, output_tokens: number,
/**
 * The part of the input that the provider served from its cache.
 */
cached_tokens: number, };

export type Verdict = "changed" | "no_effect" | "refused" | "answered";

export type Viewport = { width: number, height: number,
/**
 * Screenshot pixels per CSS pixel.
 */
scale: number, scroll_x: number, scroll_y: number, page_width: number, page_height: number, };

/**
 * What a vision model answered. Its own word that it is done proves nothing.
 */
export type VisionAction = { "type": "act", gesture: Gesture, } | { "type": "finish", message: string, } | { "type": "fail", reason: string, };

/**
 * What allows a step by sight.
 */
export type VisionCondition = "unreadable_region" | "elements_failed" | "site_note" | "user_said_so" | "only_looks";

/**
 * All that one `vision_act` saw and did. The screenshots before and after are the `observed` events around it.
 */
export type VisionEvidence = { instruction: string, reason: string, condition: VisionCondition, model: string, space: CoordinateSpace, viewport: Viewport,
/**
 * The last is the one that counted.
 */
exchanges: Array<VisionExchange>,
/**
 * What was carried out, with its points in CSS pixels.
 */
gesture: Gesture | null,
/**
 * The element under the point.
 */
element_before: Element | null, element_after: Element | null, };

/**
 * One request to the vision model.
 */
export type VisionExchange = {
/**
 * The exact PNG that was sent.
 */
image: string, width: number, height: number, reply: string, thought: string,
/**
 * As parsed, with its points in the model's own coordinates.
 */
action: VisionAction | null,
/**
 * Why it was not carried out: it could not be read, it pointed outside, or the page had moved.
 */
fault: string | null, fact: Fact | null, usage: Usage, };

export type VisionSettings = { base_url: string, model: string,
/**
 * Without these two, the model's name decides.
 */
dialect: Dialect | null, space: CoordinateSpace | null, };

/**
 * A pause before a model is asked again. Both spans count from the event.
 */
export type Wait = { pause_ms: number,
/**
 * After this the run gives up.
 */
left_ms: number, };

export type Wording = { kind: string, fields: Array<string>, en: string, zh: string, };

export type WriteState = "saved" | "accepted" | "different" | "refused" | "unknown" | "declined" | "unsent";

export const DEFAULT_LIMITS: Limits = {"max_steps":40,"timeout_seconds":900,"context_tokens":null,"retry":{"attempts":2,"wait_seconds":300,"first_delay_ms":500,"unusable_replies":4}};
export const DEFAULT_PARALLEL_RUNS = 3;
export const DEFAULT_IDLE_MINUTES = 10;

export const engine = {
  start: (task: Task) => call<string>("start", { task }),
  samples: (language: Language) => call<Array<Sample>>("samples", { language }),
  /** The sample's task with these inputs, for a model to work. */
  sampleTask: (id: string, inputs: { [key in string]: string }, language: Language) => call<Task>("sample_task", { id, inputs, language }),
  playSample: (id: string, inputs: { [key in string]: string }, language: Language) => call<string>("play_sample", { id, inputs, language }),
  /** A past run's task, ready to be started again. */
  taskOf: (id: string) => call<Task>("task_of", { id }),
  runAgain: (id: string, language: Language) => call<string>("run_again", { id, language }),
  /** Every turn of the conversation that this run is in, the oldest first. */
  conversation: (id: string) => call<Array<RunResult>>("conversation", { id }),
  /** It follows the conversation's last turn. With no text, that goes on where it stopped. */
  followUp: (id: string, reply: FollowUp) => call<string>("follow_up", { id, reply }),
  attach: (file: File) => send<Attachment>("attach", file),
  preview: (url: string, profile: string | null) => call<Preview>("preview", { url, profile }),
  /** The page that a past run ended on. */
  lastPage: (id: string) => call<Preview>("last_page", { id }),
  chromeState: () => call<ChromeState>("chrome_state"),
  /** Answers once the person has allowed it in Chrome. */
  connectChrome: () => call<null>("connect_chrome"),
  chromeTabs: () => call<Array<ChromeTab>>("chrome_tabs"),
  profiles: () => call<Array<Profile>>("profiles"),
  createProfile: (name: string) => call<null>("create_profile", { name }),
  deleteProfile: (name: string) => call<null>("delete_profile", { name }),
  logins: () => call<Array<KeptLogin>>("logins"),
  forgetLogin: (site: string) => call<null>("forget_login", { site }),
  /** The sites that the run signed in to, until they are kept or dismissed. */
  offeredLogins: (id: string) => call<Array<string>>("offered_logins", { id }),
  keepOfferedLogins: (id: string) => call<null>("keep_offered_logins", { id }),
  dismissOfferedLogins: (id: string) => call<null>("dismiss_offered_logins", { id }),
  /** Answers with an id for `send_input` and the live picture. */
  openSignIn: (url: string, profile: string | null) => call<string>("open_sign_in", { url, profile }),
  finishSignIn: (id: string) => call<null>("finish_sign_in", { id }),
  cancelSignIn: (id: string) => call<null>("cancel_sign_in", { id }),
  stop: (id: string) => call<null>("stop", { id }),
  answer: (id: string, answer: string) => call<null>("answer", { id, answer }),
  approve: (id: string, approved: boolean) => call<null>("approve", { id, approved }),
  /** A yes that holds for the rest of its kind in this run. */
  approveAlike: (id: string) => call<null>("approve_alike", { id }),
  control: (id: string, control: Control) => call<null>("control", { id, control }),
  sendInput: (id: string, inputs: Array<PersonInput>) => call<null>("send_input", { id, inputs }),
  /** Whether the run belongs to this window, which alone can steer it. */
  isOwnRun: (id: string) => call<boolean>("is_own_run", { id }),
  /** Each run comes without its records. */
  searchHistory: (query: Partial<HistoryQuery>, before: number | null, limit: number) => call<HistoryPage>("search_history", { query, before, limit }),
  historyFacets: () => call<HistoryFacets>("history_facets"),
  events: (id: string) => call<Array<RunEvent>>("events", { id }),
  compareRows: (earlier: string, later: string) => call<RowDiff>("compare_rows", { earlier, later }),
  /** Each cell's place by value in its column, or null if it is neither an amount nor a date. */
  rankCells: (cells: Array<string>) => call<Array<number | null>>("rank_cells", { cells }),
  areAmounts: (columns: Array<Array<string>>) => call<Array<boolean>>("are_amounts", { columns }),
  /** By the hash that its `thought` gives. */
  request: (hash: string) => call<SentRequest>("request", { hash }),
  star: (id: string, starred: boolean) => call<null>("star", { id, starred }),
  deleteRuns: (ids: Array<string>) => call<null>("delete_runs", { ids }),
  restoreRuns: (ids: Array<string>) => call<null>("restore_runs", { ids }),
  /** The newest month first. */
  spending: () => call<Array<Spending>>("spending"),
  diskUse: () => call<DiskUse>("disk_use"),
  /** Applies the retention setting now, and answers with how many runs went. */
  tidyHistory: () => call<number>("tidy_history"),
  /** The engine chooses the folder, so the webview never names a path to write to. */
  export: (id: string, format: ExportFormat, language: Language) => call<string>("export", { id, format, language }),
  /** Copies a file that a run made to where exports go. */
  saveMadeFile: (id: string, path: string) => call<string>("save_made_file", { id, path }),
  notes: () => call<Array<NoteSummary>>("notes"),
  noteText: (name: string) => call<string>("note_text", { name }),
  saveNote: (name: string, text: string) => call<null>("save_note", { name, text }),
  deleteNote: (name: string) => call<null>("delete_note", { name }),
  /** Answers with the new note's name. */
  importNote: (file: File) => send<string>("import_note", file),
  searchNotes: (query: string, url: string | null) => call<Recall>("search_notes", { query, url }),
  settings: () => call<Settings>("settings"),
  saveSettings: (settings: Settings) => call<null>("save_settings", { settings }),
  hasApiKey: (baseUrl: string) => call<boolean>("has_api_key", { baseUrl }),
  saveApiKey: (baseUrl: string, key: string) => call<null>("save_api_key", { baseUrl, key }),
  keyStore: () => call<KeyStore>("key_store"),
  presets: () => call<Array<Preset>>("presets"),
  testConnection: (model: ModelSettings, key: string | null) => call<ConnectionTest>("test_connection", { model, key }),
  listModels: (model: ModelSettings, key: string | null) => call<Array<string>>("list_models", { model, key }),
  testExaminer: (model: ModelSettings, key: string | null) => call<ConnectionTest>("test_examiner", { model, key }),
  listExaminers: (model: ModelSettings, key: string | null) => call<Array<string>>("list_examiners", { model, key }),
  detectLocalServers: () => call<Array<LocalServer>>("detect_local_servers"),
  readCertificates: (file: File) => send<Array<Certificate>>("read_certificates", file),
  calibrate: () => call<Calibration>("calibrate"),
  diagnose: (part: Part) => call<Diagnosis>("diagnose", { part }),
  trySearch: (query: string) => call<Search>("try_search", { query }),
  hasServiceKey: (service: Service) => call<boolean>("has_service_key", { service }),
  /** An empty key removes it. */
  saveServiceKey: (service: Service, key: string) => call<null>("save_service_key", { service, key }),
  /** Each with the host that it was saved for. Values never come back. */
  secrets: () => call<Array<SecretGrant>>("secrets"),
  saveSecret: (grant: SecretGrant, value: string) => call<null>("save_secret", { grant, value }),
  deleteSecret: (name: string) => call<null>("delete_secret", { name }),
  /** Passwords of the run's task that became secrets, and are neither saved nor dismissed yet. */
  offeredPasswords: (id: string) => call<Array<SecretGrant>>("offered_passwords", { id }),
  saveOfferedPassword: (id: string, name: string) => call<null>("save_offered_password", { id, name }),
  dismissOfferedPasswords: (id: string) => call<null>("dismiss_offered_passwords", { id }),
  /** The `mcpServers` JSON. */
  mcpConfig: () => call<string>("mcp_config"),
  saveMcpConfig: (text: string) => call<null>("save_mcp_config", { text }),
  /** Starts each server to ask for its tools. */
  mcpServers: () => call<Array<McpServer>>("mcp_servers"),
  /** An OpenManus `config.toml`, an `mcp.json`, or a plain-text note. */
  importFile: (file: File) => send<ImportReport>("import_file", file),
  routines: (language: Language) => call<Array<RoutineSummary>>("routines", { language }),
  /** The values that a run entered or chose, each as the default of an input that it could become. */
  suggestInputs: (id: string) => call<Array<InputField>>("suggest_inputs", { id }),
  /** `inputs` names values as that run used them. Answers with warnings. */
  saveRoutine: (id: string, name: string, inputs: { [key in string]: string }) => call<Array<Fact>>("save_routine", { id, name, inputs }),
  sampleRoutine: (language: Language) => call<RoutineSummary>("sample_routine", { language }),
  /** Answers with the copy's name. */
  addSampleRoutine: (language: Language) => call<string>("add_sample_routine", { language }),
  shapedList: (id: string, shape: ListShape | null) => call<ShapedList | null>("shaped_list", { id, shape }),
  routineText: (name: string) => call<string>("routine_text", { name }),
  saveRoutineText: (name: string, text: string) => call<null>("save_routine_text", { name, text }),
  /** Lets a step, counted from 1, run without asking, or takes that back. */
  allowStep: (name: string, number: number, allowed: boolean) => call<null>("allow_step", { name, number, allowed }),
  editRoutine: (name: string, edit: RoutineEdit) => call<null>("edit_routine", { name, edit }),
  /** Answers with nothing if the text is a routine. */
  locateFault: (text: string) => call<RoutineFlaw | null>("locate_fault", { text }),
  /** One for each step. */
  routinePictures: (name: string) => call<Array<StepPicture | null>>("routine_pictures", { name }),
  /** It pauses before each step, which a `reached` event names. */
  tryRoutine: (name: string, inputs: { [key in string]: string }, language: Language) => call<string>("try_routine", { name, inputs, language }),
  deleteRoutine: (name: string) => call<null>("delete_routine", { name }),
  /** Answers with the new routine's name. */
  importRoutine: (file: File) => send<string>("import_routine", file),
  exportRoutine: (name: string) => call<string>("export_routine", { name }),
  runRoutine: (name: string, inputs: { [key in string]: string }, language: Language) => call<string>("run_routine", { name, inputs, language }),
  settleRepair: (name: string, accept: boolean) => call<null>("settle_repair", { name, accept }),
  /** Of the task, the address, the profile, the bounds and the files count. */
  startRecording: (task: Task, aim: Aim | null, language: Language) => call<string>("start_recording", { task, aim, language }),
  /** Plays so many of a routine's steps, and records from there. */
  recordFromStep: (name: string, step: number, language: Language) => call<string>("record_from_step", { name, step, language }),
  /** What the person points at is saved as the step's target before the run ends. */
  repickTarget: (name: string, step: number, language: Language) => call<string>("repick_target", { name, step, language }),
  pointInRecording: (id: string, aim: Aim | null) => call<null>("point_in_recording", { id, aim }),
  finishRecording: (id: string) => call<null>("finish_recording", { id }),
  recording: (id: string, language: Language) => call<Recording>("recording", { id, language }),
  /** Answers with warnings. */
  saveRecording: (id: string, teaching: Teaching, language: Language) => call<Array<Fact>>("save_recording", { id, teaching, language }),
  /** `file` comes from `attach`. With no `encoding`, it is detected. */
  previewBatch: (routine: string, file: Attachment, encoding: string | null) => call<BatchPreview>("preview_batch", { routine, file, encoding }),
  startBatch: (routine: string, file: Attachment, encoding: string | null, browsers: number, language: Language) => call<string>("start_batch", { routine, file, encoding, browsers, language }),
  signedOutTask: (id: string) => call<Task>("signed_out_task", { id }),
  /** `again` lists flagged or failed rows that the person wants run again. */
  resumeBatch: (id: string, again: Array<number>, browsers: number, language: Language) => call<null>("resume_batch", { id, again, browsers, language }),
  stopBatch: (id: string) => call<null>("stop_batch", { id }),
  /** Newest first. */
  batches: () => call<Array<Batch>>("batches"),
  batchRows: (id: string, offset: number, limit: number) => call<Array<BatchRow>>("batch_rows", { id, offset, limit }),
  exportBatch: (id: string, format: ExportFormat) => call<string>("export_batch", { id, format }),
  schedules: () => call<Array<ScheduleStatus>>("schedules"),
  saveSchedule: (schedule: Schedule) => call<null>("save_schedule", { schedule }),
  deleteSchedule: (id: string) => call<null>("delete_schedule", { id }),
  /** Each piece of news is given once. */
  takeScheduleNews: () => call<Array<ScheduleNews>>("take_schedule_news"),
  suites: () => call<Array<Suite>>("suites"),
  /** Answers with the new suite's name. */
  importSuite: (file: File) => send<string>("import_suite", file),
  startEval: (request: Partial<EvalRequest>) => call<string>("start_eval", { request }),
  stopEval: (id: string) => call<null>("stop_eval", { id }),
  /** Newest first. */
  evaluations: () => call<Array<Evaluation>>("evaluations"),
  evaluation: (id: string) => call<Evaluation>("evaluation", { id }),
  deleteEvaluation: (id: string) => call<null>("delete_evaluation", { id }),
  /** Works without the engine, whose failure to open must be worded too. */
  wordings: () => call<Array<Wording>>("wordings"),
  /** Sends the run's log, then its live updates, then an empty batch to mark the end. */
  watch: (id: string, channel: Channel<Array<RunUpdate>>) => call<null>("watch", { id, channel }),
  unwatch: (channelId: number) => call<null>("unwatch", { channelId }),
  /** Shows a system notification if the window is behind another. */
  notify: (title: string, body: string) => call<null>("notify", { title, body }),
  keepInView: (wanted: boolean) => call<null>("keep_in_view", { wanted }),
  /** Opens an http or https address in the system's browser. */
  openLink: (url: string) => call<null>("open_link", { url }),
  /** Asks where to save a run, at first as a workbook or else as a report. Null if the person cancels. */
  exportAs: (id: string, asTable: boolean, language: Language) => call<string | null>("export_as", { id, asTable, language }),
  /** Null if the person cancels. */
  saveMadeFileAs: (id: string, path: string) => call<string | null>("save_made_file_as", { id, path }),
  /** Opens a copy of a file that a run made. One that might run code is only shown in its folder: false. */
  openMadeFile: (id: string, path: string) => call<boolean>("open_made_file", { id, path }),
  /** Not for a file that a run made. */
  openExport: (path: string) => call<null>("open_export", { path }),
  showInFolder: (path: string) => call<null>("show_in_folder", { path }),
  hearDesktop: (channel: Channel<DesktopEvent>) => call<null>("hear_desktop", { channel }),
  /** One of the files that were dropped last, counted from 0. */
  attachDropped: (index: number) => call<Attachment>("attach_dropped", { index }),
  about: () => call<About>("about"),
  startAtLogin: (wanted: boolean) => call<null>("start_at_login", { wanted }),
  /** Asks first if that would end any work. */
  quit: () => call<null>("quit"),
};
