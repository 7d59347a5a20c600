import { useTranslation } from "react-i18next";
import type { RoutineSummary } from "../../api";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";

/** The changes that a routine asks for and none of its steps makes any more. */
export function Unproved({ routine, onDrop }: { routine: RoutineSummary; onDrop?(number: number): void }) {
  const { t } = useTranslation();
  return routine.unproved.map((number) => (
    <Notice
      key={number}
      tone="warn"
      title={t("routines.editor.unproved", { quote: routine.requirements[number - 1]?.quote ?? "" })}
      detail={t("routines.editor.unprovedHint")}
      action={
        onDrop && (
          <Button small onClick={() => onDrop(number)}>
            {t("routines.editor.dropRequirement")}
          </Button>
        )
      }
    />
  ));
}
