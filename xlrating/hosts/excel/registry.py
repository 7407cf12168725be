"""The Windows registry: the add-in's settings, what would block it, and OneDrive's folders."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from xlrating.hosts.excel.location import ADDIN_NAME

_DEFENDER_RULES = {
    "d4f940ab-401b-4efc-aadc-ad5f3c50688a": (
        "Block all Office applications from creating child processes"
    ),
    "92e97fa1-2edf-4476-bdd6-9dd0b4dddc7b": "Block Win32 API calls from Office macros",
}
_ASK_FOR_EXCEPTION = (
    "Ask whoever manages this computer for an exception to Microsoft Defender's rule '{}', "
    "or use LibreOffice."
)
DEFENDER_ADVICE = _ASK_FOR_EXCEPTION.format("' or '".join(_DEFENDER_RULES.values()))

# Where VBA's GetSetting looks. Excel would open a file beside the add-in as a workbook.
_SETTINGS = r"Software\VB and VBA Program Settings\xlrating"
_ONEDRIVE = r"Software\SyncEngines\Providers\OneDrive"
# Every Excel since 2016 is version 16.0.
_USER_SETTINGS = r"Software\Microsoft\Office\16.0"
_POLICIES = r"Software\Policies\Microsoft\Office\16.0"
_PROGRAM = r"Software\Microsoft\Windows\CurrentVersion\App Paths\excel.exe"
_TRUST_CENTER = "File > Options > Trust Center > Trust Center Settings"
# A group policy writes the first, and PowerShell the second.
_DEFENDER_KEYS = (
    r"Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules",
    r"Software\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules",
)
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


def read_settings() -> dict[str, str]:
    """What `write_settings` stored for this user."""

    def letter(escape: re.Match[str]) -> str:
        return bytes.fromhex(escape[0].replace("%", "")).decode("utf-16-be")

    stored = _values(rf"{_SETTINGS}\Excel")
    return {name: re.sub("(%[0-9a-f]{4})+", letter, str(text)) for name, text in stored.items()}


def write_settings(settings: Mapping[str, str]) -> None:
    """Replace the add-in's settings. With none, no key is left behind."""
    if sys.platform != "win32":
        return
    import winreg

    user, key = winreg.HKEY_CURRENT_USER, rf"{_SETTINGS}\Excel"
    with suppress(FileNotFoundError):
        winreg.DeleteKey(user, key)
        winreg.DeleteKey(user, _SETTINGS)
    for name, text in settings.items():
        with winreg.CreateKey(user, key) as opened:
            winreg.SetValueEx(opened, name, 0, winreg.REG_SZ, escaped(text))


def escaped(text: str) -> str:
    """The text in ASCII, since VBA reads a setting in the system's code page. See Bridge.bas."""
    return re.sub("%|[^ -~]", lambda found: "%" + found[0].encode("utf-16-be").hex("%", 2), text)


def local_path(name: str) -> Path | None:
    """The file or folder that Excel names. For one on OneDrive, Excel gives its web address."""
    if "://" not in name:
        return Path(name) if Path(name).is_absolute() else None
    for address, folder in _synced_libraries():
        if f"{name}/".lower().startswith(f"{address}/".lower()):
            rest = name[len(address) :].strip("/")
            paths = [folder / rest, folder / unquote(rest)]
            return next((path for path in paths if path.parent.is_dir()), None)
    return None


def _synced_libraries() -> Iterator[tuple[str, Path]]:
    """The web address and the folder of each library that OneDrive keeps whole on this computer.

    For a library's single folder, the registry does not say which one it is.
    """
    for key in _subkeys(_ONEDRIVE):
        library = {name: str(value) for name, value in _values(key).items()}
        address, folder = library.get("urlnamespace", "").rstrip("/"), library.get("mountpoint")
        if address.endswith("d.docs.live.net"):  # A personal OneDrive.
            address += "/" + library.get("cid", "")
        if address and folder and library.get("isfolderscope", "0") == "0":
            yield address, Path(folder)


def has_excel() -> bool:
    """Whether Windows knows where Excel is."""
    return bool(_values(_PROGRAM, whole_machine=True) or _values(_PROGRAM))


def obstacles() -> Iterator[str]:
    """Each setting that would stop the add-in, and what to do about it."""
    for key, name, page, box in _OBSTACLES:
        policy = _values(rf"{_POLICIES}\{key}").get(name.lower())
        if policy:
            yield f'A policy sets "{box}" in Excel. Ask whoever manages this computer to lift it.'
        elif policy is None and _values(rf"{_USER_SETTINGS}\{key}").get(name.lower()):
            yield f'Excel blocks the add-in. In {_TRUST_CENTER} > {page}, clear "{box}".'
    for rule, name in _DEFENDER_RULES.items():
        if any(str(_values(key, whole_machine=True).get(rule)) == "1" for key in _DEFENDER_KEYS):
            yield f"The add-in is blocked. {_ASK_FOR_EXCEPTION.format(name)}"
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


def _subkeys(key: str) -> list[str]:
    if sys.platform != "win32":
        return []
    import winreg

    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as opened:
            count = winreg.QueryInfoKey(opened)[0]
            return [rf"{key}\{winreg.EnumKey(opened, index)}" for index in range(count)]
    except OSError:
        return []
