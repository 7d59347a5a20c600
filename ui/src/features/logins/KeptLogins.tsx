import { useMutation } from "@tanstack/react-query";
import { KeyRound, LogIn } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { engine } from "../../api";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { Field } from "../../components/Field";
import { Form } from "../../components/Form";
import { Section } from "../../components/Page";
import { datePhrase } from "../../locales/phrases";
import { SignInDialog } from "./SignInDialog";
import { refreshLogins, useLogins } from "./useLogins";

export function KeptLogins() {
  const { t, i18n } = useTranslation();
  const logins = useLogins();
  const [typed, setTyped] = useState("");
  const [opened, setOpened] = useState<string | null>(null);
  const [doomed, setDoomed] = useState<string | null>(null);
  const signedIn = () => {
    setTyped("");
    setOpened(null);
  };
  return (
    <Section title={t("logins.title")} aside={<p className="caption">{t("logins.hint")}</p>}>
      <div className="card settings-card">
        {logins?.length === 0 && <p className="muted">{t("logins.none")}</p>}
        {logins?.map(({ site, url, kept_at }) => (
          <div key={site} className="kept-login row">
            <KeyRound className="muted" />
            <div className="grow">
              <p className="truncate">{site}</p>
              <p className="caption">{t("logins.since", { date: datePhrase(i18n.language, kept_at) })}</p>
            </div>
            <Button small onClick={() => setOpened(url)}>
              {t("logins.again")}
            </Button>
            <Button small variant="quiet" onClick={() => setDoomed(site)}>
              {t("logins.forget")}
            </Button>
          </div>
        ))}
        <Form className="settings-line" onSubmit={() => setOpened(typed.trim())}>
          <Field
            name="login_url"
            label={t("logins.new")}
            placeholder="oa.example.com"
            value={typed}
            onChange={setTyped}
          />
          <Button type="submit" icon={LogIn} disabled={!typed.trim()}>
            {t("logins.open")}
          </Button>
        </Form>
      </div>
      {opened && <SignInDialog url={opened} onDone={signedIn} onClose={() => setOpened(null)} />}
      {doomed && <Forget site={doomed} onClose={() => setDoomed(null)} />}
    </Section>
  );
}

function Forget({ site, onClose }: { site: string; onClose(): void }) {
  const { t } = useTranslation();
  const forget = useMutation({ mutationFn: () => engine.forgetLogin(site), onSettled: refreshLogins });
  return (
    <Confirm
      title={t("logins.forgetTitle", { site })}
      text={t("logins.forgetText")}
      verb={t("logins.forget")}
      action={forget}
      onClose={onClose}
    />
  );
}
