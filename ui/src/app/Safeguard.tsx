import { t } from "i18next";
import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../components/Button";
import { EmptyState } from "../components/EmptyState";

/** Keeps a fault in one screen from blanking the window. */
export class Safeguard extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown) {
    return { fault: String(error) };
  }

  override render() {
    if (this.state.fault === null) return this.props.children;
    return (
      <EmptyState icon={TriangleAlert} title={t("app.screenFailed")}>
        <p className="caption prose">{this.state.fault}</p>
        <Button onClick={() => this.setState({ fault: null })}>{t("app.tryAgain")}</Button>
      </EmptyState>
    );
  }
}
