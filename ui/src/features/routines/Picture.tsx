import { useQuery } from "@tanstack/react-query";
import { CalendarDays, Globe, Keyboard, type LucideIcon, MousePointerClick, Paperclip } from "lucide-react";
import { useState } from "react";
import { engine, type Rect, type RoutineSummary, type StepPicture, screenshotUrl } from "../../api";
import { centreOf, clamp } from "../run/stage/geometry";

const ICONS: Partial<Record<string, LucideIcon>> = {
  navigate: Globe,
  back: Globe,
  type: Keyboard,
  press: Keyboard,
  set_date: CalendarDays,
  upload: Paperclip,
};
/** A close-up shows at least this much of the page's width, in CSS pixels. */
const LEAST_SHOWN = 300;

/** One for each step. They are keyed by the steps, so that none is shown beside another's sentence. */
export function usePictures({ name, steps }: RoutineSummary): (StepPicture | null)[] {
  const queryKey = ["routine-pictures", name, steps.map(({ tool, target }) => [tool, target])];
  return useQuery({ queryKey, queryFn: () => engine.routinePictures(name) }).data ?? [];
}

interface Props {
  picture?: StepPicture | null;
  tool: string;
  /** Shows only the element and what is around it. */
  close?: boolean;
  /** Says why there is no picture. */
  hint?: string;
}

/** The page as a step found it in its run, with its element marked. */
export function Picture({ picture, tool, close, hint }: Props) {
  const [lost, setLost] = useState<string>();
  if (!picture || picture.screenshot === lost) {
    const Icon = ICONS[tool] ?? MousePointerClick;
    return (
      <span className="routine-picture caption">
        <Icon />
        {hint}
      </span>
    );
  }
  const { screenshot, viewport, rect } = picture;
  const { x, y, width, height } = close && rect ? around(rect, viewport) : { ...viewport, x: 0, y: 0 };
  return (
    <svg className="routine-picture" viewBox={`${x} ${y} ${width} ${height}`} aria-hidden="true">
      <image
        href={screenshotUrl(screenshot)}
        width={viewport.width}
        height={viewport.height}
        onError={() => setLost(screenshot)}
      />
      {rect && <rect {...rect} rx={4} />}
    </svg>
  );
}

function around(rect: Rect, page: StepPicture["viewport"]): Rect {
  const share = Math.min(1, 1.2 * Math.max(Math.max(rect.width, LEAST_SHOWN) / page.width, rect.height / page.height));
  const [width, height, centre] = [page.width * share, page.height * share, centreOf(rect)];
  const x = clamp(centre.x - width / 2, 0, page.width - width);
  return { x, y: clamp(centre.y - height / 2, 0, page.height - height), width, height };
}
