import { type ComponentProps, type ReactNode, useId } from "react";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

/** A form that is submitted to a function, and never navigates. */
export function Form({ onSubmit, ...form }: Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit(): void }) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

interface DialogProps {
  title: string;
  verb: string;
  /** The label of a button that closes the dialog, if it has one. */
  cancel?: string;
  ready?: boolean;
  busy: boolean;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, verb, cancel, ready = true, busy, onSubmit, onClose, children }: DialogProps) {
  const id = useId();
  const actions = (
    <>
      {cancel && <Button onClick={onClose}>{cancel}</Button>}
      <Button type="submit" form={id} variant="primary" disabled={!ready} busy={busy}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} actions={actions} onClose={onClose}>
      <Form id={id} className="stack" onSubmit={onSubmit}>
        {children}
      </Form>
    </Dialog>
  );
}
