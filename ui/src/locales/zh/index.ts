import { common } from "./common";
import { conversation } from "./conversation";
import { desktop } from "./desktop";
import { evals } from "./evals";
import { history } from "./history";
import { launcher } from "./launcher";
import { live } from "./live";
import { logins } from "./logins";
import { notes } from "./notes";
import { problems } from "./problems";
import { proof } from "./proof";
import { routines } from "./routines";
import { run } from "./run";
import { settings } from "./settings";
import { signals } from "./signals";
import { usage } from "./usage";
import { work } from "./work";

export const zh = {
  ...common,
  ...routines,
  ...evals,
  ...history,
  ...launcher,
  ...live,
  ...notes,
  ...problems,
  ...proof,
  ...run,
  ...settings,
  ...work,
  conversation,
  desktop,
  logins,
  signals,
  usage,
};
