import { ask } from "./api";
import { byId, div } from "./dom";
import { showHome } from "./home";
import { showList } from "./list";

void ask("window").then(async (selling) => {
  if (selling instanceof Error) byId("search").append(div("search", selling.message));
  else if (document.body.dataset.page === "list") await showList(selling);
  else showHome(selling);
});
