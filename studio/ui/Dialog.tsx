import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  isWide?: boolean;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, isWide, onClose, children }: DialogProps): VNode {
  const [ref, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} class={isWide ? "wide" : undefined} aria-labelledby={id} onCancel={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

/** The foot of a dialog's form: what is wrong, if anything, and its buttons. */
export function FormEnd({
  fault,
  verb,
  onCancel,
}: {
  fault: string | undefined;
  verb: string;
  onCancel(): void;
}): VNode {
  return (
    <>
      <p class="fault" role="alert">
        {fault}
      </p>
      <div class="buttons">
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <button class="main">{verb}</button>
      </div>
    </>
  );
}

/** The question that is being put, if any. The app renders it. */
export const question = signal<VNode | null>(null);

export function put<Answer>(render: (answer: (value?: Answer) => void) => VNode): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    question.value = render((value) => {
      question.value = null;
      resolve(value);
    });
  });
}

export async function confirm(title: string, text: string, verb: string): Promise<boolean> {
  const answer = await put<boolean>((give) => (
    <Dialog title={title} onClose={() => give()}>
      <p>{text}</p>
      <div class="buttons">
        <button onClick={() => give()}>Cancel</button>
        <button class="main" onClick={() => give(true)}>
          {verb}
        </button>
      </div>
    </Dialog>
  ));
  return answer === true;
}

interface TextQuestion {
  title: string;
  label: string;
  verb: string;
  initial: string;
  help: string;
  offered?: string[];
  fault(text: string): string | undefined;
}

function TextDialog({ asked, give }: { asked: TextQuestion; give(text?: string): void }): VNode {
  const [text, fault] = [useSignal(asked.initial), useSignal<string | undefined>(undefined)];
  const submit = (event: Event): void => {
    event.preventDefault();
    fault.value = asked.fault(text.value.trim());
    if (fault.value === undefined) give(text.value.trim());
  };
  return (
    <Dialog title={asked.title} onClose={() => give()}>
      <form onSubmit={submit}>
        <label class="field">
          <span>{asked.label}</span>
          <input
            value={text}
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        </label>
        {!!asked.offered?.length && (
          <div class="buttons start">
            {asked.offered.map((offer) => (
              <button key={offer} type="button" class="small" onClick={() => give(offer)}>
                {offer}
              </button>
            ))}
          </div>
        )}
        <p class="help">{asked.help}</p>
        <FormEnd fault={fault.value} verb={asked.verb} onCancel={() => give()} />
      </form>
    </Dialog>
  );
}

export function askForText(asked: TextQuestion): Promise<string | undefined> {
  return put<string>((give) => <TextDialog asked={asked} give={give} />);
}
