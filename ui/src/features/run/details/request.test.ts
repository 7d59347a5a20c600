import { expect, test } from "vitest";
import { rawText, readRequest } from "./request";

const data = "A".repeat(4000);
const url = `data:image/jpeg;base64,${data}`;
const schema = { properties: { id: {} } };
const about = { name: "click", description: "Clicks." };
const call = { name: "click", arguments: '{"id":3}' };

const BODIES = {
  chat: {
    messages: [
      { role: "system", content: "Browse." },
      { role: "assistant", content: "", tool_calls: [{ function: call }] },
      { role: "tool", content: "changed" },
      {
        role: "user",
        content: [
          { type: "text", text: "page" },
          { type: "image_url", image_url: { url } },
        ],
      },
    ],
    tools: [{ type: "function", function: { ...about, parameters: schema } }],
  },
  responses: {
    instructions: "Browse.",
    input: [
      { type: "reasoning", summary: [], encrypted_content: "opaque" },
      { type: "function_call", ...call },
      { type: "function_call_output", output: "changed" },
      {
        role: "user",
        content: [
          { type: "input_text", text: "page" },
          { type: "input_image", image_url: url },
        ],
      },
    ],
    tools: [{ type: "function", ...about, parameters: schema }],
  },
  anthropic: {
    system: [{ type: "text", text: "Browse." }],
    messages: [
      { role: "assistant", content: [{ type: "tool_use", name: "click", input: { id: 3 } }] },
      {
        role: "user",
        content: [
          { type: "tool_result", content: "changed" },
          { type: "text", text: "page" },
          { type: "image", source: { data } },
        ],
      },
    ],
    tools: [{ ...about, input_schema: schema }],
  },
};

test.each(Object.keys(BODIES))("a %s request reads like the others, and shows no image data", (format) => {
  const body = JSON.stringify({ model: "m", ...BODIES[format] });
  expect(readRequest(body)).toEqual({
    model: "m",
    messages: [
      { role: "system", parts: [{ kind: "text", text: "Browse." }] },
      { role: "assistant", parts: [{ kind: "call", text: 'click {"id":3}' }] },
      { role: "tool", parts: [{ kind: "text", text: "changed" }] },
      {
        role: "user",
        parts: [
          { kind: "text", text: "page" },
          { kind: "image", bytes: 3000 },
        ],
      },
    ],
    tools: [{ ...about, parameters: ["id"] }],
  });
  expect(rawText(body)).not.toContain("A".repeat(40));
});

test("a body of another shape is left to the raw view", () => {
  expect(["<html>", "null", '{"prompt": 1}'].map(readRequest)).toEqual([null, null, null]);
  expect(rawText("<html>")).toBe("<html>");
});
