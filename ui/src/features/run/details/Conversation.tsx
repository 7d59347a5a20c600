import { ChevronRight, Image } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { SentConversation, SentPart, SentTurn } from "../../../api";
import { Badge } from "../../../components/Badge";
import { Button } from "../../../components/Button";
import { bytesPhrase } from "../../../locales/phrases";

/** A long run's request is mostly earlier steps, so only its ends show at first. */
const [OPENING, CLOSING] = [2, 6];
const GIST_LENGTH = 120;

export function Conversation({ model, turns: messages, tools }: SentConversation) {
  const { t } = useTranslation();
  const [whole, setWhole] = useState(false);
  const hidden = whole ? 0 : Math.max(0, messages.length - OPENING - CLOSING);
  const turns = messages.map((message, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a request never changes
    <Turn key={index} message={message} open={index === messages.length - 1} />
  ));
  return (
    <div className="request">
      <p className="caption">
        {[model, t("review.model.messages", { count: messages.length })].filter(Boolean).join(" · ")}
      </p>
      <Fold title={t("review.model.tools")} gist={tools.map(({ name }) => name).join(", ")}>
        {tools.map(({ name, description, parameters }) => (
          <div key={name} className="prose">
            <p className="mono">{`${name}(${parameters.join(", ")})`}</p>
            <p className="caption">{description}</p>
          </div>
        ))}
      </Fold>
      {turns.slice(0, OPENING)}
      {hidden > 0 && (
        <Button variant="quiet" small onClick={() => setWhole(true)}>
          {t("review.model.more", { count: hidden })}
        </Button>
      )}
      {turns.slice(OPENING + hidden)}
    </div>
  );
}

function Turn({ message: { role, parts }, open }: { message: SentTurn; open: boolean }) {
  const { t } = useTranslation();
  const gist = parts.map((part) => (part.kind === "image" ? "" : part.text.slice(0, GIST_LENGTH))).join(" ");
  return (
    <Fold title={t(`review.model.role.${role}`)} gist={gist} open={open}>
      {parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a request never changes
        <PartView key={index} part={part} />
      ))}
    </Fold>
  );
}

function PartView({ part }: { part: SentPart }) {
  const { t, i18n } = useTranslation();
  if (part.kind !== "image") {
    return (
      <p className="mono prose" data-kind={part.kind}>
        {part.text}
      </p>
    );
  }
  return (
    <Badge tone="neutral">
      <Image />
      {t("review.model.image", { size: bytesPhrase(i18n.language, part.bytes) })}
    </Badge>
  );
}

interface FoldProps {
  title: string;
  gist: string;
  open?: boolean;
  children: ReactNode;
}

export function Fold({ title, gist, open = false, children }: FoldProps) {
  const [isOpen, setOpen] = useState(open);
  return (
    <div className="request-fold">
      <button type="button" className="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight />
        <strong>{title}</strong>
        {!isOpen && <span className="caption truncate grow">{gist}</span>}
      </button>
      {isOpen && <div className="section">{children}</div>}
    </div>
  );
}
