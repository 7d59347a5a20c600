import { common } from "./common";
import { conversation } from "./conversation";
import { desktop } from "./desktop";
import { evals } from "./evals";
import { history } from "./history";
import { launcher } from "./launcher";
import { live } from "./live";
import { logins } from "./logins";
import { notes } from "./notes";
import { pointing } from "./pointing";
import { problems } from "./problems";
import { proof } from "./proof";
import { recording } from "./recording";
import { routines } from "./routines";
import { run } from "./run";
import { settings } from "./settings";
import { signals } from "./signals";
import { usage } from "./usage";
import { work } from "./work";

export const en = {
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
  pointing,
  recording,
  signals,
  usage,
};
