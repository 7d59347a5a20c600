/** Reads the body of a model request, in any of the three wire formats, into one shape. */

export type Part =
  { kind: "text" | "reasoning"; text: string } | { kind: "call"; text: string } | { kind: "image"; bytes: number };

export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  parts: Part[];
}

export interface Tool {
  name: string;
  description: string;
  parameters: string[];
}

export interface ModelRequest {
  model: string;
  messages: Message[];
  tools: Tool[];
}

type Fields = Partial<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value ? (value as Fields) : {});
const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);
const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

export function readRequest(body: string): ModelRequest | null {
  const { model, system, instructions, messages, input, tools } = fieldsOf(parsed(body));
  if (!Array.isArray(messages ?? input)) return null;
  const opening: Message = { role: "system", parts: partsOf(system ?? instructions) };
  return {
    model: textOf(model),
    messages: [opening, ...listOf(messages ?? input).flatMap(messagesOf)].filter(({ parts }) => parts.length > 0),
    tools: listOf(tools).map(toolOf),
  };
}

/** The body laid out for reading, with each image's data left out. */
export function rawText(body: string): string {
  const value = parsed(body);
  const elide = (name: string, inner: unknown) => {
    const isImage = typeof inner === "string" && (inner.startsWith("data:image/") || name === "data");
    return isImage && inner.length > 64 ? `${inner.slice(0, 32)}…` : inner;
  };
  return value === undefined ? body : JSON.stringify(value, elide, 2);
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function messagesOf(item: Fields): Message[] {
  if (item.type === "function_call_output") return [{ role: "tool", parts: partsOf(item.output) }];
  if (item.type === "function_call") return [{ role: "assistant", parts: [callOf(item.name, item.arguments)] }];
  if (item.type === "reasoning") {
    return [{ role: "assistant", parts: listOf(item.summary).flatMap(({ text }) => worded("reasoning", text)) }];
  }
  // Anthropic's format carries the results of tools inside the user's turn.
  const results = listOf(item.content).filter(({ type }) => type === "tool_result");
  const calls = listOf(item.tool_calls).map((call) => fieldsOf(call.function));
  const role = (["user", "assistant", "tool"] as const).find((known) => known === item.role) ?? "system";
  const parts = [
    ...worded("reasoning", item.reasoning_content ?? item.reasoning),
    ...partsOf(item.content),
    ...calls.map((call) => callOf(call.name, call.arguments)),
  ];
  return [...results.map(({ content }): Message => ({ role: "tool", parts: partsOf(content) })), { role, parts }];
}

function partsOf(content: unknown): Part[] {
  return Array.isArray(content) ? listOf(content).flatMap(blockParts) : worded("text", content);
}

function blockParts(block: Fields): Part[] {
  switch (block.type) {
    case "thinking":
      return worded("reasoning", block.thinking);
    case "tool_use":
      return [callOf(block.name, JSON.stringify(block.input))];
    case "image":
      return [imageOf(fieldsOf(block.source).data)];
    case "image_url":
      return [imageOf(fieldsOf(block.image_url).url)];
    case "input_image":
      return [imageOf(block.image_url)];
    default:
      return worded("text", block.text);
  }
}

function worded(kind: "text" | "reasoning", text: unknown): Part[] {
  return textOf(text) ? [{ kind, text: textOf(text) }] : [];
}

function callOf(name: unknown, args: unknown): Part {
  return { kind: "call", text: `${textOf(name)} ${textOf(args)}` };
}

function imageOf(data: unknown): Part {
  const encoded = textOf(data);
  return { kind: "image", bytes: Math.floor((encoded.length - encoded.indexOf(",") - 1) * 0.75) };
}

function toolOf(tool: Fields): Tool {
  const { name, description, parameters, input_schema } = fieldsOf(tool.function ?? tool);
  const { properties } = fieldsOf(parameters ?? input_schema);
  return { name: textOf(name), description: textOf(description), parameters: Object.keys(fieldsOf(properties)) };
}
