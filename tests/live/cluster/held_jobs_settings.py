"""The product's settings, with imports and PDFs that take as long as a test likes."""

import time

from celery.signals import task_prerun

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR


@task_prerun.connect
def hold(task, **signal):
    """On the thread that the job would keep busy."""
    if task.name.endswith("run_job"):
        (DATA_DIR / f"held-{task.request.delivery_info['routing_key']}").touch()
        while not (DATA_DIR / "go").exists():
            time.sleep(0.1)
