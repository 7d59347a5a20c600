import { ChevronLeft, ChevronRight, type LucideIcon, Split } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
import { useKeyDown } from "../run/review/useKeys";
import { clamp } from "../run/stage/geometry";
import type { Pair } from "./align";

interface Props {
  pairs: Pair[];
  place: number;
  onMove(place: number): void;
}

/** The pairs as a strip, and the buttons and keys that move both runs along it. */
export function Stepper({ pairs, place, onMove }: Props) {
  const { t } = useTranslation();
  const differences = pairs.flatMap(({ match }, index) => (match === "same" ? [] : [index]));
  const nextDifference = differences.find((index) => index > place) ?? differences[0];
  const moveTo = (index: number) => onMove(clamp(index, 0, pairs.length - 1));

  useKeyDown("bubble", (event) => {
    const places: Partial<Record<string, number>> = {
      arrowleft: place - 1,
      arrowright: place + 1,
      home: 0,
      end: pairs.length - 1,
      n: nextDifference,
    };
    const to = places[event.key.toLowerCase()];
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (to === undefined || taken || (event.target as Element).closest("input, textarea, dialog")) return;
    event.preventDefault();
    moveTo(to);
  });

  const arrow = (icon: LucideIcon, label: string, key: string, by: number) => (
    <Button small icon={icon} aria-label={label} title={`${label} (${key})`} onClick={() => moveTo(place + by)} />
  );
  return (
    <div className="row grow">
      {arrow(ChevronLeft, t("compare.previous"), "←", -1)}
      {arrow(ChevronRight, t("compare.next"), "→", 1)}
      <div className="compare-strip grow">
        {[...pairs.entries()].map(([index, { match, moves }]) => (
          <button
            key={index}
            ref={index === place ? reveal : undefined}
            type="button"
            tabIndex={-1}
            data-tone={match === "same" ? "neutral" : "warn"}
            data-match={match}
            title={t(`compare.match.${match}`)}
            aria-current={index === place ? "step" : undefined}
            onClick={() => onMove(index)}
          >
            {[...new Set(moves.map((move) => move?.label ?? "–"))].join(" | ")}
          </button>
        ))}
      </div>
      {nextDifference !== undefined && (
        <Button small icon={Split} title="N" onClick={() => onMove(nextDifference)}>
          {t("compare.nextDifference")}
        </Button>
      )}
    </div>
  );
}

function reveal(chip: HTMLElement | null): void {
  chip?.scrollIntoView({ block: "nearest", inline: "center" });
}
