"""What a check of an installation has to say."""

from xlrating.commands.dialog import Verdict as Verdict
