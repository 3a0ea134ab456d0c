import type { VNode } from "preact";
import { dismiss, type Notice, notices } from "./notices";

function NoticeRow({ notice }: { notice: Notice }): VNode {
  const act = (): void => {
    notice.action?.run();
    dismiss(notice);
  };
  return (
    <div class={notice.isUrgent ? "notice urgent" : "notice"}>
      <span>{notice.text}</span>
      {notice.action && <button onClick={act}>{notice.action.label}</button>}
      <button onClick={() => dismiss(notice)}>Dismiss</button>
    </div>
  );
}

export function NoticeList(): VNode {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <NoticeRow key={notice.text} notice={notice} />
      ))}
    </div>
  );
}
