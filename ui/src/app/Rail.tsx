import {
  BookOpen,
  ChartColumn,
  CircleQuestionMark,
  Footprints,
  History,
  type LucideIcon,
  Repeat,
  Settings2,
  SquarePen,
} from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import mark from "../../../assets/icons/icon.svg";
import { HelpDialog } from "../features/desktop/HelpDialog";
import { navigate, type Route, useNavigation } from "../state/navigation";
import { Activity } from "./Activity";

interface Place {
  icon: LucideIcon;
  route: Exclude<Route, { screen: "compare" | "record" }>;
  /** With Ctrl or ⌘. */
  shortcut?: string;
}

const PLACES: Place[] = [
  { icon: SquarePen, route: { screen: "launcher" }, shortcut: "1" },
  { icon: History, route: { screen: "history" }, shortcut: "2" },
  { icon: Repeat, route: { screen: "routines" }, shortcut: "3" },
  { icon: BookOpen, route: { screen: "notes" }, shortcut: "4" },
  { icon: ChartColumn, route: { screen: "evals" }, shortcut: "5" },
];
const SETTINGS: Place = { icon: Settings2, route: { screen: "settings" }, shortcut: "," };

/** Screens with no place of their own, and the place that they belong to. */
const BELONGS_TO: Partial<Record<Route["screen"], Route["screen"]>> = { compare: "history", record: "routines" };

function followShortcut(event: KeyboardEvent) {
  const place = [...PLACES, SETTINGS].find(({ shortcut }) => shortcut === event.key);
  if (!place || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  event.preventDefault();
  navigate(place.route);
}

export function Rail() {
  const lastRun = useNavigation((state) => state.lastRun);
  useEffect(() => {
    addEventListener("keydown", followShortcut);
    return () => removeEventListener("keydown", followShortcut);
  }, []);
  return (
    <nav className="rail">
      <img src={mark} alt="Waymark" width={32} height={32} />
      {PLACES.map((place) => (
        <Destination key={place.route.screen} {...place} />
      ))}
      {lastRun && <Destination icon={Footprints} route={{ screen: "run", id: lastRun }} />}
      <div className="rail-activity">
        <Activity />
      </div>
      <Help />
      <Destination {...SETTINGS} />
    </nav>
  );
}

function Help() {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const listen = (event: KeyboardEvent) => event.key === "F1" && setOpen(true);
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
  return (
    <>
      <button type="button" className="hoverable" title="F1" onClick={() => setOpen(true)}>
        <CircleQuestionMark />
        {t("desktop.help.name")}
      </button>
      {open && <HelpDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function Destination({ icon: Icon, route, shortcut }: Place) {
  const { t } = useTranslation();
  const screen = useNavigation(({ route }) => BELONGS_TO[route.screen] ?? route.screen);
  return (
    <button
      type="button"
      className="hoverable"
      aria-current={screen === route.screen ? "page" : undefined}
      title={shortcut && `Ctrl+${shortcut}`}
      onClick={() => navigate(route)}
    >
      <Icon />
      {t(`nav.${route.screen}`)}
    </button>
  );
}
