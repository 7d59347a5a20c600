import { ask } from "./api";
import { byId, div } from "./dom";
import { showHome } from "./home";
import { adoptLayout, rememberLayout } from "./layout";
import { showList } from "./list";
import { showSeats } from "./seats";

async function showSearch(page: string | undefined): Promise<void> {
  const selling = await ask("window");
  if (selling instanceof Error) return byId("search").append(div("search", selling.message));
  adoptLayout(selling.layout);
  if (page === "list") await showList(selling);
  else showHome(selling);
}

rememberLayout();
const { page } = document.body.dataset;
if (page === "seats") showSeats();
else void showSearch(page);
