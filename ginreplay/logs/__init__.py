"""Logs in text, JSON and CSV: reading them as people write them, replaying them, and writing them."""

from ginreplay.logs.cards import parse_card, parse_cards
from ginreplay.logs.dates import parse_date
from ginreplay.logs.files import read_text
from ginreplay.logs.json_log import log_schema
from ginreplay.logs.matches import read_matches, replay_bytes, replay_text
from ginreplay.logs.problems import LogError, Problem, harmless
from ginreplay.logs.readers import BUILT_IN_READERS, Reader, read_records
from ginreplay.logs.records import MoveRecord, RoundRecord
from ginreplay.logs.settings import RulesChoice, parse_rules, parse_settings
from ginreplay.logs.sides import parse_score
from ginreplay.logs.writers import convert, convert_text, write_match

__all__ = [
    "BUILT_IN_READERS",
    "LogError",
    "MoveRecord",
    "Problem",
    "Reader",
    "RoundRecord",
    "RulesChoice",
    "convert",
    "convert_text",
    "harmless",
    "log_schema",
    "parse_card",
    "parse_cards",
    "parse_date",
    "parse_rules",
    "parse_score",
    "parse_settings",
    "read_matches",
    "read_records",
    "read_text",
    "replay_bytes",
    "replay_text",
    "write_match",
]
