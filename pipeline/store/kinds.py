"""The fixed words that records hold."""

from enum import StrEnum


class Role(StrEnum):
    MANAGER = "manager"
    COMPLIANCE = "compliance"
    ADMIN = "admin"


class NoteKind(StrEnum):
    NOTE = "Note"
    CALL = "Call"
    NO_ANSWER = "Call not answered"
    UPHELD = "Upheld"
    NOT_UPHELD = "Not upheld"
    REPLAY = "Replay"
    HOLD_PLACED = "Legal hold placed"
    HOLD_LIFTED = "Legal hold lifted"
    REASSIGNED = "Reassigned"
    MERGED = "Merged"
    UNMERGED = "Merge undone"
    ACCOUNT_MOVED = "Account moved"


class Source(StrEnum):
    CONCERN = "Concern"
    EVENT = "Event"


class Step(StrEnum):
    """What an entry in a case's journal records."""

    OPENED = "Opened"
    JOINED = "Added to the case"
    CHANGED = "Details changed"
    CONTACT = "Contact made"
    NO_ANSWER = "Tried to make contact"
    SUPPORT = "Support given"
    CORRECTED = "Date corrected"
    NOTE = "Note"
    CONFIRMED = "Confirmed"
    ESCALATED = "Escalated"
    ANSWERED = "Escalation answered"
    CLOSED = "Closed"
    REOPENED = "Opened again"


class Outcome(StrEnum):
    SUPPORTED = "Support in place"
    REFERRED = "Referred for help"
    DECLINED = "Help declined"
    EXPLAINED = "Explained"
    NOT_REACHED = "Client not reached"
    NO_ACTION = "No action needed"


class Driver(StrEnum):
    """The FCA's four drivers of vulnerability."""

    HEALTH = "Health"
    LIFE_EVENT = "Life event"
    RESILIENCE = "Resilience"
    CAPABILITY = "Capability"


class Corrects(StrEnum):
    PARTY = "party"
    WORDING = "wording"
    BANK_CATEGORY = "bank_category"


class Task(StrEnum):
    READ = "read"
    ANALYSE = "analyse"
    PREVIEW = "preview"
    REPLAY = "replay"
    ERASE = "erase"
    DEMO = "demo"


class JobStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE = (JobStatus.QUEUED, JobStatus.RUNNING)


class Action(StrEnum):
    SIGNED_IN = "Signed in"
    SIGN_IN_FAILED = "Sign-in failed"
    SIGNED_OUT = "Signed out"
    PASSWORD_CHANGED = "Password changed"
    USER_CHANGED = "User changed"
    CLIENT_VIEWED = "Client viewed"
    EXPORTED = "Exported"
    DIGEST_SENT = "Digest sent"
    UPLOADED = "Uploaded"
    UPLOAD_UNDONE = "Upload undone"
    UPLOAD_RESTORED = "Upload restored"
    MERGED = "Clients merged"
    UNMERGED = "Merge undone"
    ACCOUNT_MOVED = "Account moved"
    RATES_CHANGED = "Exchange rates changed"
    ANALYSED = "Analysed"
    POLICY_CHANGED = "Policy changed"
    CATEGORY_CORRECTED = "Category corrected"
    PARTY_CORRECTED = "Party corrected"
    CORRECTION_UNDONE = "Correction undone"
    CATALOGUE_CHANGED = "Catalogue changed"
    WATCHED = "Added to the watch list"
    UNWATCHED = "Removed from the watch list"
    NOT_WATCHED = "Kept off the watch list"
    REVIEWED = "Concern reviewed"  # In trails written before there were cases.
    CASE_OPENED = "Case opened"
    CASE_UPDATED = "Case updated"
    CASE_ESCALATED = "Case escalated"
    CASE_CLOSED = "Case closed"
    DECIDED = "Decision recorded"
    NOTED = "Added to timeline"
    CALL_LOGGED = "Call logged"
    UPHELD = "Decision upheld"
    NOT_UPHELD = "Decision not upheld"
    REPLAYED = "Decision replayed"
    HOLD_PLACED = "Legal hold placed"
    HOLD_LIFTED = "Legal hold lifted"
    REASSIGNED = "Manager changed"
    ERASURE_BEGUN = "Erasure begun"
    ERASED = "Client erased"
    ERASURE_REFUSED = "Erasure refused"
    READMITTED = "Erased client let back in"
    PRUNED = "Runs pruned"
    BOOK_DELETED = "Book deleted"
    BACKED_UP = "Backed up"
    RESTORED = "Restored"


DATED_BY_HAND = (Step.CONTACT, Step.NO_ANSWER, Step.SUPPORT)
CALLS = (NoteKind.CALL, NoteKind.NO_ANSWER)
HOLDS = (NoteKind.HOLD_PLACED, NoteKind.HOLD_LIFTED)
OUTCOMES = (NoteKind.UPHELD, NoteKind.NOT_UPHELD)
# What the audit trail calls each kind of note.
NOTE_ACTIONS: dict[str, Action] = {
    NoteKind.NOTE: Action.NOTED,
    **dict.fromkeys(CALLS, Action.CALL_LOGGED),
    NoteKind.UPHELD: Action.UPHELD,
    NoteKind.NOT_UPHELD: Action.NOT_UPHELD,
    NoteKind.REPLAY: Action.REPLAYED,
    NoteKind.HOLD_PLACED: Action.HOLD_PLACED,
    NoteKind.HOLD_LIFTED: Action.HOLD_LIFTED,
    NoteKind.REASSIGNED: Action.REASSIGNED,
}
