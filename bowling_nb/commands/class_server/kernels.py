"""How Jupyter starts and stops a kernel that is forked from the warm process."""

import multiprocessing
import signal
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from bowling_nb.commands.class_server.forked import run_kernel
from bowling_nb.commands.class_server.warm import PROCESSES


class WarmKernelManager(ServerKernelManager):
    """Every notebook runs on this Python, whichever kernel it names. One that dies stays dead."""

    async def _async_pre_start_kernel(self, **kw: Any) -> Any:
        self.kernel_id = self.kernel_id or kw.get("kernel_id")
        self.provisioner = _Fork(
            kernel_id=self.kernel_id, kernel_spec=self.kernel_spec, parent=self
        )
        return await super()._async_pre_start_kernel(**kw)


class _Fork(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        arguments = self.parent.connection_file, kwargs.get("cwd")  # type: ignore[union-attr]
        child: Any = _Child(PROCESSES.Process(target=run_kernel, args=arguments, daemon=True))
        self.process, self.pid = child, child.pid
        return self.connection_info


class _Child:
    """A process, with as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, process: multiprocessing.Process) -> None:
        process.start()
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll  # Jupyter waits by polling first.

    def send_signal(self, number: int) -> None:
        if number != signal.SIGINT:  # Jupyter interrupts first, but ours have nothing to finish.
            self.kill()
