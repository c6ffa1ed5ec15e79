import type { ServerHistory } from "../../api/history";
import { useRequest } from "../../lib/useRequest";
import { sharedLine } from "../../state/sharing";
import { NOT_LOADED } from "../../ui/Bundle";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Modal } from "../../ui/Modal";

/** `Sharing` is the dialog that gives a picture and a text of one exchange. Its code is loaded once it is opened. */
export function Sharing({ source }: { source: ServerHistory }) {
  return sharedLine.value && <OpenSharing source={source} line={sharedLine.value} />;
}

function OpenSharing({ source, line }: { source: ServerHistory; line: NonNullable<typeof sharedLine.value> }) {
  const { response: moment, problem } = useRequest(JSON.stringify(line), () => source.sharedMoment(line));
  const code = useRequest("", () => import("./SharedMomentView"));
  const close = () => {
    sharedLine.value = null;
  };
  return (
    <Modal title="Share this moment" close={close}>
      {problem || code.problem ? (
        <ErrorMessage text={problem ?? NOT_LOADED} />
      ) : moment === null ? (
        <p role="status">Spectators saw nothing of this, so there is nothing to share.</p>
      ) : moment && code.response ? (
        <code.response.SharedMomentView moment={moment} source={source} />
      ) : (
        <p role="status">Drawing it…</p>
      )}
    </Modal>
  );
}
