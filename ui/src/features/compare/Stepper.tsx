import { ChevronLeft, ChevronRight, Split } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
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
  const moveTo = (index: number) => onMove(Math.max(0, Math.min(index, pairs.length - 1)));

  useEffect(() => {
    const places: Partial<Record<string, number>> = {
      arrowleft: place - 1,
      arrowright: place + 1,
      home: 0,
      end: pairs.length - 1,
      n: nextDifference,
    };
    const onKeyDown = (event: KeyboardEvent) => {
      const to = places[event.key.toLowerCase()];
      const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
      if (to === undefined || taken || (event.target as Element).closest("input, textarea, dialog")) return;
      event.preventDefault();
      moveTo(to);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <div className="row grow">
      <Button
        small
        icon={ChevronLeft}
        aria-label={t("compare.previous")}
        title={`${t("compare.previous")} (←)`}
        onClick={() => moveTo(place - 1)}
      />
      <Button
        small
        icon={ChevronRight}
        aria-label={t("compare.next")}
        title={`${t("compare.next")} (→)`}
        onClick={() => moveTo(place + 1)}
      />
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
            {[...new Set(moves.map((move) => move?.number ?? "–"))].join(" | ")}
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
