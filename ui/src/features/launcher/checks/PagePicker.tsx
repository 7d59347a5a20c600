import { useQuery } from "@tanstack/react-query";
import { MousePointerClick } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type Check, engine, type Preview, type Rect, screenshotUrl } from "../../../api";
import { Button } from "../../../components/Button";
import { EmptyState, Loading } from "../../../components/EmptyState";
import { Field } from "../../../components/Field";
import { Form } from "../../../components/Form";
import { ProblemNotice } from "../../../components/Notice";
import { Select } from "../../../components/Select";
import { type Target, targetsOf } from "./targets";

const LONGEST_LABEL = 70;

interface Props {
  url: string;
  profile: string | null;
  pastRun?: string;
  onPick(check: Check): void;
}

export function PagePicker({ url, profile, pastRun, onPick }: Props) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(url);
  const [source, setSource] = useState(pastRun ? { run: pastRun, url: "" } : { run: "", url: url.trim() });
  const page = useQuery({
    queryKey: ["preview", source, profile],
    queryFn: () => (source.run ? engine.lastPage(source.run) : engine.preview(source.url, profile)),
    enabled: Boolean(source.run || source.url),
    staleTime: 60_000,
  });
  const open = () => (typed.trim() === source.url ? page.refetch() : setSource({ run: "", url: typed.trim() }));
  const view = () => {
    if (page.isFetching) return <Loading label={t("launcher.picker.opening")} />;
    if (page.error) return <ProblemNotice problem={page.error} />;
    if (page.data) return <PageView key={page.data.screenshot} page={page.data} onPick={onPick} />;
    return (
      <EmptyState icon={MousePointerClick} title={t("launcher.picker.empty")}>
        {t("launcher.picker.emptyHint")}
      </EmptyState>
    );
  };
  return (
    <div className="builder-picker">
      <Form className="builder-address row" onSubmit={open}>
        <Field
          name="previewUrl"
          label={t("launcher.picker.address")}
          placeholder="https://…"
          inputMode="url"
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" disabled={!typed.trim()}>
          {t("launcher.picker.open")}
        </Button>
        {pastRun && (
          <Button aria-pressed={source.run !== ""} onClick={() => setSource({ run: pastRun, url: "" })}>
            {t("launcher.picker.lastPage")}
          </Button>
        )}
      </Form>
      {view()}
    </div>
  );
}

function PageView({ page: { observation, screenshot }, onPick }: { page: Preview; onPick(check: Check): void }) {
  const { t } = useTranslation();
  const [chosen, setChosen] = useState("");
  const { width, height } = observation.viewport;
  const targets = targetsOf(observation);
  const pick = (target?: Target) => {
    setChosen(target?.key ?? "");
    if (target) onPick(target.check);
  };
  const place = (rect: Rect) => ({
    left: `${(100 * rect.x) / width}%`,
    top: `${(100 * rect.y) / height}%`,
    width: `${(100 * rect.width) / width}%`,
    height: `${(100 * rect.height) / height}%`,
  });
  const options = targets.map(({ key, label, check }) => ({
    value: key,
    label: `${t(`launcher.picker.kind.${check.kind}`)} · ${[...label].slice(0, LONGEST_LABEL).join("")}`,
  }));
  // Small boxes lie on top, so that a field inside a passage can be reached.
  const area = ({ rect }: Target) => (rect ? rect.width * rect.height : 0);
  const boxes = [...targets].sort((a, b) => area(b) - area(a));
  return (
    <>
      {screenshot && (
        <div className="builder-shot" style={{ aspectRatio: `${width} / ${height}` }}>
          <img src={screenshotUrl(screenshot)} alt={observation.title} />
          {boxes.map(
            (target) =>
              target.rect && (
                <button
                  key={target.key}
                  type="button"
                  tabIndex={-1}
                  title={target.label}
                  aria-label={target.label}
                  aria-pressed={target.key === chosen}
                  data-kind={target.check.kind}
                  style={place(target.rect)}
                  onClick={() => pick(target)}
                />
              ),
          )}
        </div>
      )}
      <Select
        name="target"
        label={t("launcher.picker.choose")}
        value={chosen}
        options={[{ value: "", label: t("launcher.picker.choose") }, ...options]}
        onChange={(key) => pick(targets.find((target) => target.key === key))}
      />
    </>
  );
}
