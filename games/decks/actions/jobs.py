"""Slow work, from the page that asks for it to the worker that does it."""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.limits import disk
from accounts.models import User
from games.decks.actions.history import record
from games.decks.actions.importing import StaleImportError, save_deck
from games.decks.files import previews
from games.decks.files.uploads import UPLOAD
from games.decks.limits import DeckFileError, LimitError
from games.decks.models import Collection, Job, groups_to_give, is_editor
from games.decks.printing.pdf import write_deck_pdf
from games.decks.printing.preparing import printout_of, unprintable
from games.decks.quotas import Quota, QuotaError, within_quota
from games.decks.timing import KEPT_FOR, PDF_KEPT_FOR, SILENT_FOR, SWEEP_EVERY, Progress
from games.rules.entries import Json

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
MAX_WAITING_PRINTS = 30
MAX_LEADERS_IMPORTS = 50  # that one of them has left at the preview
MAX_ANSWERS_LENGTH = 1_000_000  # of a preview's choices, which no quota counts
PDF = "deck.pdf"


def start_import(
    editor: User,
    chunks: Iterable[bytes],
    name: str,
    collection: Collection | None,
    groups: Sequence[str] = (),
) -> Job:
    """`groups` are the ids of those that a new collection is given to, unless the preview says."""
    job = Job(step=Job.Step.READ, owner=editor, language=translation.get_language())
    job.answers = {"name": name, "into": collection.pk if collection else None, "groups": groups}
    job.folder.mkdir(parents=True)
    with (job.folder / UPLOAD).open("wb") as file:
        file.writelines(chunks)
    try:
        with within_quota(editor):
            _require_few_imports(editor)
            job.save()
    except QuotaError:
        shutil.rmtree(job.folder, ignore_errors=True)
        raise
    _send(job)
    return job


def _require_few_imports(person: User) -> None:
    unsaved = Job.objects.filter(owner=person, step=Job.Step.READ).exclude(state=Job.State.FAILED)
    if not person.is_staff and unsaved.count() >= MAX_LEADERS_IMPORTS:
        message = _("%(most)d of your imports are waiting, which is the limit. Save or cancel one.")
        raise QuotaError(message % {"most": MAX_LEADERS_IMPORTS})


@transaction.atomic
def keep_answers(job: Job, answers: Json) -> None:
    """What is chosen in a preview is kept at once, so that leaving the page loses none of it."""
    previewed = Job.objects.filter(pk=job.pk, step=Job.Step.READ)
    if kept := previewed.select_for_update().first():
        merged = previews.merged(kept.answers, answers)
        if len(json.dumps(merged, ensure_ascii=False)) > MAX_ANSWERS_LENGTH:
            raise LimitError(
                _(
                    "This preview has too many corrections, so the last ones were not kept. "
                    "Correct the file, and send it again."
                )
            )
        job.answers = merged
        previewed.update(answers=merged)


def confirm_import(job: Job, state: str) -> None:
    """`state` is the collection's, as previewed. A second tap finds the job saving already."""
    previewed = Job.objects.filter(pk=job.pk, step=Job.Step.READ, state=Job.State.DONE)
    fresh = {"state": Job.State.WAITING, "percent": 0, "attempts": 0, "touched_at": timezone.now()}
    answers = job.answers | {"state": state}
    if previewed.update(step=Job.Step.SAVE, answers=answers, message="", **fresh):
        _send(job)


def cancel_import(job: Job) -> None:
    if Job.objects.filter(pk=job.pk, step=Job.Step.READ).delete()[0]:
        shutil.rmtree(job.folder, ignore_errors=True)


def start_print(collection: Collection, options: Json) -> Job:
    """A whole class that asks for the same cards shares one job."""
    wanted = repr((settings.SECRET_KEY, collection.pk, asdict(printout_of(collection, options))))
    job_id = hashlib.sha256(wanted.encode(errors="replace")).hexdigest()[:32]
    before = Job.objects.filter(pk=job_id).first()
    if before and not before.under_way and not (before.folder / PDF).exists():
        before.delete()
    prints = Job.objects.filter(step=Job.Step.PRINT, state=Job.State.WAITING)
    if prints.exclude(pk=job_id).count() >= MAX_WAITING_PRINTS:
        raise DeckFileError(_("Many decks are being printed. Try again in a minute."))
    fields = {"collection": collection, "answers": options, "language": translation.get_language()}
    job, new = Job.objects.get_or_create(pk=job_id, step=Job.Step.PRINT, defaults=fields)
    if new:
        _send(job)
    elif job.state == Job.State.DONE:
        Job.objects.filter(pk=job_id).update(touched_at=timezone.now())
    return job


def _send(job: Job) -> None:
    queue = "prints" if job.step == Job.Step.PRINT else "imports"  # a PDF may take minutes

    def send() -> None:
        task = "games.decks.tasks.run_job"
        current_app.send_task(task, [job.id], queue=queue, ignore_result=True, retry=False)

    transaction.on_commit(send, robust=True)  # if the broker is down, the sweep sends it later


def run_job(job_id: str) -> None:
    """Safe to run twice: only one run claims it."""
    mine = Job.objects.filter(pk=job_id)
    claim = {"state": Job.State.RUNNING, "attempts": F("attempts") + 1}
    if not mine.filter(state=Job.State.WAITING).update(**claim, touched_at=timezone.now()):
        return
    if not (job := mine.first()):
        return
    told_at = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal told_at
        if time.monotonic() - told_at > 0.3:
            told_at = time.monotonic()
            _this_run(job).update(percent=100 * done // total, touched_at=timezone.now())

    with translation.override(job.language):
        try:
            {"read": _read, "save": _save, "print": _print}[job.step](job, progress)
        except StaleImportError as error:  # back to the preview, which shows today's changes
            _finish(job, step=Job.Step.READ, message=str(error))
        except DeckFileError as error:
            _fail(job, str(error))
        except Exception as error:
            if disk.note_failure(error):
                _fail(job, disk.full_message())
                return
            if _this_run(job).exists():
                logger.exception("The job %s failed.", job_id)
            _fail(job, _("Something went wrong on the server, and nothing was changed."))


def _this_run(job: Job) -> QuerySet[Job]:
    """Nothing, once the job was cancelled, or taken for dead and given to another run."""
    return Job.objects.filter(
        pk=job.pk, step=job.step, state=Job.State.RUNNING, attempts=job.attempts
    )


def _finish(job: Job, **more: object) -> None:
    _this_run(job).update(state=Job.State.DONE, percent=100, touched_at=timezone.now(), **more)


def _fail(job: Job, message: str) -> None:
    if _this_run(job).update(state=Job.State.FAILED, message=message):
        shutil.rmtree(job.folder, ignore_errors=True)


def _read(job: Job, progress: Progress) -> None:
    quota = Quota(previews.maker_of(job))
    previews.open_upload(job, progress)
    quota.check()  # of the photos that it held
    _finish(job)


def _save(job: Job, progress: Progress) -> None:
    owner, seen = previews.maker_of(job), previews.preview(job, job.answers)
    if not seen.deck:
        raise DeckFileError(seen.trouble)
    if seen.deck.state != job.answers.get("state", seen.deck.state):
        raise StaleImportError
    progress(1, 2)
    collection = seen.collection
    try:
        with within_quota(owner):
            if not _this_run(job).select_for_update().first():
                return
            if new := collection.pk is None:
                collection.public &= is_editor(owner)
            save_deck(seen.deck, collection)
            if new:
                given = job.answers.get("groups", ())
                collection.groups.set(groups_to_give(owner).filter(pk__in=given))
            record(owner, [collection], gettext_noop("Imported from a file."), new=new)
            _finish(job, collection=collection)
    except QuotaError as error:  # back to the preview, which waits while they make room
        _finish(job, step=Job.Step.READ, message=str(error))
    else:
        shutil.rmtree(job.folder, ignore_errors=True)


def _print(job: Job, progress: Progress) -> None:
    if not job.collection:
        raise DeckFileError(_("This collection no longer exists."))
    printout = printout_of(job.collection, job.answers)
    job.folder.mkdir(parents=True, exist_ok=True)
    with (job.folder / PDF).open("wb") as file:
        write_deck_pdf(printout, file, progress)
    _finish(job, message=unprintable(printout))


def sweep_jobs() -> None:
    """Sends again what a restart or a broker lost, and clears away what nobody came back for."""
    now, jobs = timezone.now(), Job.objects.all()
    for job in jobs.filter(state=Job.State.RUNNING, touched_at__lt=now - SILENT_FOR):
        if job.attempts < MAX_ATTEMPTS:
            jobs.filter(pk=job.pk, touched_at=job.touched_at).update(state=Job.State.WAITING)
        else:
            with translation.override(job.language):
                _fail(job, _("The server stopped during this work, and nothing was changed."))
    for job in jobs.filter(state=Job.State.WAITING, touched_at__lt=now - SWEEP_EVERY / 2):
        _send(job)
    printed = jobs.filter(step=Job.Step.PRINT, touched_at__lt=now - PDF_KEPT_FOR)
    for job in printed | jobs.filter(touched_at__lt=now - KEPT_FOR):
        shutil.rmtree(job.folder, ignore_errors=True)
        job.delete()
    for folder in Path(settings.WORK_ROOT).glob("*"):  # photos that no card took
        with suppress(OSError):
            if folder.stat().st_mtime < (now - KEPT_FOR).timestamp():
                shutil.rmtree(folder)
