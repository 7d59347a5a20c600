import { common } from "./common";
import { history } from "./history";
import { launcher } from "./launcher";
import { live } from "./live";
import { notes } from "./notes";
import { problems } from "./problems";
import { run } from "./run";
import { settings } from "./settings";
import { work } from "./work";

export const zh = {
  ...common,
  ...history,
  ...launcher,
  ...live,
  ...notes,
  ...problems,
  ...run,
  ...settings,
  ...work,
};
