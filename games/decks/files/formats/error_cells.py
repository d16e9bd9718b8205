"""What a spreadsheet shows in place of a formula that failed. A CSV keeps it as text."""

import re

# Most end with a mark, in any language: #REF!, #VALEUR!, #¡DIV/0!, #NOM?. "Not available" does not.
_ERROR = re.compile(
    r"#[¡¿]?(?:[^\W\d_]{3,}(?:[ _./][^\W\d_]+)*|[^\W\d_]+/0) ?[!?]"
    r"|#(?:N/[ABD]|N\.A\.|NV|Н/Д|GETTING_DATA)"
    r"|Err ?: ?[57]\d\d"  # LibreOffice's own
    r"|#{5,}"  # copied from a column that was too narrow
)


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text)) and (text.startswith("Err") or text == text.upper())
