import { Footprints, History, type LucideIcon, Settings2, SquarePen } from "lucide-react";
import { useTranslation } from "react-i18next";
import mark from "../../../assets/icons/icon.svg";
import { navigate, type Route, useNavigation } from "../state/navigation";

export function Rail() {
  const lastRun = useNavigation((state) => state.lastRun);
  return (
    <nav className="rail">
      <img src={mark} alt="Waymark" width={32} height={32} />
      <Destination icon={SquarePen} route={{ screen: "launcher" }} />
      <Destination icon={History} route={{ screen: "history" }} />
      {lastRun && <Destination icon={Footprints} route={{ screen: "run", id: lastRun }} />}
      <Destination icon={Settings2} route={{ screen: "settings" }} />
    </nav>
  );
}

function Destination({ icon: Icon, route }: { icon: LucideIcon; route: Route }) {
  const { t } = useTranslation();
  const current = useNavigation((state) => state.route.screen === route.screen);
  return (
    <button type="button" aria-current={current ? "page" : undefined} onClick={() => navigate(route)}>
      <Icon />
      {t(`nav.${route.screen}`)}
    </button>
  );
}
