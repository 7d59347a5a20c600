import "../../../locales";
import { t } from "i18next";
import { expect, test } from "vitest";
import { allowing } from "./allowing";

test("a host joins the allow list, but never starts one", () => {
  const allowed = (allow) => allowing(t, { text: "Buy tea", bounds: { allow } }, ["nas:81"]);
  expect(allowed(["a.test"])).toEqual({ text: "Buy tea", bounds: { allow: ["a.test", "nas:81"] } });
  expect(allowed([])).toEqual({ text: "Buy tea\nYou may also use: http://nas:81", bounds: { allow: [] } });
});
