"""How Jupyter starts and stops the kernels of a class."""

import signal
import sys
from multiprocessing.process import BaseProcess
from typing import Any

from jupyter_client.connect import port_names
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from bowling_nb.commands.class_server.kernel_process import run_kernel
from bowling_nb.commands.class_server.ports import free_ports
from bowling_nb.commands.class_server.warm import PROCESSES, PROVISIONER

_ports = free_ports()


class ThisPython(KernelSpecManager):
    """Every notebook runs on this Python, whichever other kernels are installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        metadata = {"kernel_provisioner": {"provisioner_name": PROVISIONER}}
        return KernelSpec(argv=[sys.executable], language="python", metadata=metadata)


class Provisioner(LocalProvisioner):
    """Jupyter finds it by the entry point in pyproject.toml."""

    async def pre_launch(self, **kwargs: Any) -> dict[str, Any]:
        manager: Any = self.parent
        manager.cache_ports = False
        for name in port_names:  # A kernel that restarts keeps its own.
            setattr(manager, name, getattr(manager, name) or next(_ports, 0))
        return await super().pre_launch(**kwargs)

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        arguments = self.parent.connection_file, kwargs.get("cwd")  # type: ignore[union-attr]
        child: Any = _Child(PROCESSES.Process(target=run_kernel, args=arguments, daemon=True))
        self.process, self.pid = child, child.pid
        return self.connection_info

    async def send_signal(self, signum: int) -> None:
        """Jupyter interrupts a kernel before it stops one, but these have nothing to finish."""
        child: Any = self.process
        if child and signum != signal.SIGINT:
            child.kill()


class _Child:
    """A process, with as much of `subprocess.Popen` as Jupyter uses."""

    stdin = stdout = stderr = None

    def __init__(self, process: BaseProcess) -> None:
        process.start()
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    def poll(self) -> int | None:
        return self._process.exitcode

    wait = poll  # Jupyter waits by polling first.
