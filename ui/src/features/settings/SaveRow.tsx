import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../components/Button";
import type { EndpointForm } from "./useEndpointForm";

interface Props {
  endpoint: EndpointForm;
  saveLabel?: string;
  removeLabel: string;
  /** Further buttons. */
  children?: ReactNode;
}

export function SaveRow({ endpoint: { save, isEdited, isSaved, remove }, saveLabel, removeLabel, children }: Props) {
  const { t } = useTranslation();
  return (
    <div className="row">
      <Button type="submit" variant="primary" busy={save.isPending}>
        {saveLabel ?? t("settings.save")}
      </Button>
      {children}
      <p className="caption row grow" role="status">
        {!isEdited && isSaved && <Check className="toned" data-tone="good" />}
        {isEdited ? t("settings.unsaved") : isSaved && t("settings.saved")}
      </p>
      {isSaved && (
        <Button variant="quiet" onClick={remove}>
          {removeLabel}
        </Button>
      )}
    </div>
  );
}
