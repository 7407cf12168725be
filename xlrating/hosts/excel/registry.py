"""What the Windows registry says about Excel, and whether Excel would load the add-in."""

import sys
from collections.abc import Iterator

from xlrating.commands.dialog import Verdict
from xlrating.hosts.excel.location import ADDIN_NAME

DEFENDER_ADVICE = (
    "Ask whoever manages this computer for an exception to Microsoft Defender's rule "
    "'Block all Office applications from creating child processes', or use LibreOffice."
)

# Every Excel since 2016 is version 16.0.
_USER_SETTINGS = r"Software\Microsoft\Office\16.0"
_POLICIES = r"Software\Policies\Microsoft\Office\16.0"
_PROGRAM = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
_TRUST_CENTER = "File > Options > Trust Center > Trust Center Settings"
_DEFENDER_RULES = (
    r"Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
)
_CHILD_PROCESS_RULE = "d4f940ab-401b-4efc-aadc-ad5f3c50688a"
_OBSTACLES = (
    (r"Excel\Security", "DisableAllAddins", "Add-ins", "Disable all Application Add-ins"),
    (r"Excel\Security", "RequireAddinSig", "Add-ins", "Require Application Add-ins to be signed"),
    (
        r"Excel\Security\Trusted Locations",
        "AllLocationsDisabled",
        "Trusted Locations",
        "Disable all Trusted Locations",
    ),
)


def has_excel() -> bool:
    """Whether Windows knows where Excel is."""
    return bool(_values(_PROGRAM, whole_machine=True) or _values(_PROGRAM))


def excel_verdicts() -> Iterator[Verdict]:
    """Whether Excel is there, and each setting that would stop the add-in."""
    if has_excel():
        yield Verdict(True, "Excel is installed.")
    else:
        yield Verdict(
            False,
            "Excel was not found on this computer. Install Excel 2016 or later, or LibreOffice.",
        )
    obstacles = [Verdict(False, text) for text in _obstacles()]
    yield from obstacles or [Verdict(True, "No setting of Excel's is known to block the add-in.")]


def _obstacles() -> Iterator[str]:
    for key, name, page, box in _OBSTACLES:
        policy = _values(rf"{_POLICIES}\{key}").get(name.lower())
        if policy:
            yield f'A policy sets "{box}" in Excel. Ask whoever manages this computer to lift it.'
        elif policy is None and _values(rf"{_USER_SETTINGS}\{key}").get(name.lower()):
            yield f'Excel blocks the add-in. In {_TRUST_CENTER} > {page}, clear "{box}".'
    if str(_values(_DEFENDER_RULES, whole_machine=True).get(_CHILD_PROCESS_RULE)) == "1":
        yield f"Excel may not start Python. {DEFENDER_ADVICE}"
    for item in _values(rf"{_USER_SETTINGS}\Excel\Resiliency\DisabledItems").values():
        if isinstance(item, bytes) and ADDIN_NAME.encode("utf-16-le") in item.lower():
            yield (
                "Excel turned the add-in off after a crash. In File > Options > Add-ins, choose "
                f"Manage: Disabled Items, and enable {ADDIN_NAME}."
            )


def _values(key: str, *, whole_machine: bool = False) -> dict[str, object]:
    """A key's values by their names in lower case. A key that is not there has none."""
    if sys.platform != "win32":
        return {}
    import winreg

    root = winreg.HKEY_LOCAL_MACHINE if whole_machine else winreg.HKEY_CURRENT_USER
    try:
        with winreg.OpenKey(root, key) as opened:
            found = [winreg.EnumValue(opened, n) for n in range(winreg.QueryInfoKey(opened)[1])]
    except OSError:
        return {}
    return {name.lower(): value for name, value, _ in found}
