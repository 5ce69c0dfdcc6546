"""Rewrites ways of typing that the grammar would read as something else."""

from __future__ import annotations

import re

from derive.checker.segment.regions import TYPESET, plain_only
from derive.documents.source import Source
from derive.notation import symbols

_ENTRY, _AMOUNT = r"([a-z](?:_?[0-9]|[₁₂])?)", r"([-−]?[0-9]+)"
_AFTER_CLAIM, _ENDS_LINE = r"(?:(?<=[0-9\])$가-힣])|(?<=[0-9\])$가-힣]\.)) +", r"(?=[ \t]*(?:\n|\Z))"
_DENIAL = r"\((?:[X×F]|[Ff]alse|거짓)\)|[✗✘❌]|(?:→|->) [X×]"
# Each pattern comes with a sign that all its matches show. Most files lack it, and it is far quicker to look for.
_ANYWHERE = {
    # x : y = 2 : 1
    (
        r": ?[a-z]\w{0,2} ?=",
        rf"(?<![\w\\:])(?<!: ){_ENTRY} ?: ?{_ENTRY} ?= ?{_AMOUNT} ?: ?{_AMOUNT}(?![0-9]| ?:|\.[0-9])",
    ): r"(\4)\1 = (\3)\2",
    # 85.7(%)
    (r"%\)", r"(?<=[0-9]) ?\((\\?%)\)"): r"\1",
    # 0.5 x 0.2, though 2x 3 and 2x2 may hold the letter
    (
        r" [xX] |\)x\(",
        r"(?<=[0-9)] )[xX](?= [0-9]| \([-−]?[0-9./]+\))(?! [0-9]+ [a-z]{2})|(?<=[0-9]\))x(?=\(-?[0-9.]+\))",
    ): "×",
    # Equation (9) = …
    (r"\([0-9]+\) *=", r"(?:(?<=식)|(?<=[Ee]quation)|(?<=[Ee]q\.)) ?\([0-9]{1,2}\)(?= *=)"): "",
    # Eigenvalues :- 5
    (":-", r"(?<=[\w ]):-(?=\s)"): ":",
    # ∥v∥
    ("parallel|∥", r"(?:\\parallel\b|∥)((?:(?!\\parallel)[^∥=$,\n]){1,80}+)(?:\\parallel(?![a-z])|∥)"): r"‖\1‖",
    # λ₁ = 3,400 and k = 1,234.5
    (
        ",[0-9]{3}",
        r"(?:(?<=[0-9₁-₉] = )|(?<== )(?=[0-9,]+\.[0-9]))([1-9][0-9]{0,2}),([0-9]{3})(?![0-9]|,[0-9])",
    ): r"\1\2",
    # 9,000, and the 3,125 of "3,125 and 32"
    (",[0-9]{3}", r"(?<![0-9,.])([1-9][0-9]{0,2}),(0[0-9]{2}|[0-9]{3}(?= and [0-9]))(?![0-9]|,[0-9])"): r"\1\2",
    # 1,432 × 1,910 = 2,735,120
    (",[0-9]{3}", r"(?<![0-9,.])([1-9][0-9]{0,2}),([0-9]{3})(?= ?(?:×|\\times))"): r"\1\2",
    (
        ",[0-9]{3}",
        r"(?:(?<=×)|(?<=× )|(?<=\\times)|(?<=\\times ))([1-9][0-9]{0,2}),([0-9]{3})(?![0-9]|,[0-9])",
    ): r"\1\2",
    (",[0-9]{3}", r"(?:(?<==)|(?<== ))([1-9][0-9]?),([0-9]{3}),([0-9]{3})(?![0-9]|,[0-9])"): r"\1\2\3",
    # [A − I | 0]
    (
        r"\\mid|\| *(?:\\[,;] *)?(?:0|\\\w+ ?\{?0)",
        r"(?:\\left)?\[([^][|&\n]{2,30}I(?:_\w|_\{\w\})?) *(?:\\[,;] *)?(?:\\mid\b|(?:\\middle)?\|) *(?:\\[,;] *)?"
        r"(?:0|\\\w+ ?\{?0\}?) *(?:\\right)?\]",
    ): r"\1 ",
    # Eigenvalue 1: 5
    (": ?[-−0-9./]", r"(?m)(?:[Ee]igenvalue|고[유윳]값) ?([1-9]) ?: ?(?=[-−]?[0-9./]+(?:,|\.? *$))"): r"λ_\1 = ",
    # λ = 0 (double root), 3
    (r"\),", r" ?\((?:[이삼]?중근|(?:double|repeated)(?: root)?|twice|multiplicity [0-9])\)(?=, ?[-−]?[0-9])"): "",
    # 0.75 (2 d.p.)
    (r"\((?:to )?[0-9] ?[ds]", r" ?\((?:to )?[0-9] ?(?:d\.? ?p|s\.? ?f)\.?\)"): "",
    # 7, 2  <-- eigenvalues
    ("<-|←", r"(?<=\s)(?:<-{2,}|←)(?= *(?:[a-z]{4}|[가-힣]))"): "is",
    # λ = 5 (X) and λ = 9 (O), as in a true-or-false quiz
    (_DENIAL, rf"{_AFTER_CLAIM}(?:{_DENIAL}){_ENDS_LINE}"): ", which is wrong",
    (
        "alse|ALSE|거짓",
        r"(?<=\S)(?:\.\s{1,3}|\s{2,4}|\n| (?:[-–→]|->) )(?:(?:Ans(?:wer)?|정?답) ?: ?)?"
        r"(?:[Ff]alse|FALSE|거짓)(?=[.,]|[ \t]*(?:\n|\Z))",
    ): ", which is wrong. ",
    (r"\([O○]\)", rf"{_AFTER_CLAIM}\([O○]\){_ENDS_LINE}"): "",
    ("Sqrt", r"\bSqrt\[([^][]{1,60})\]"): r"sqrt(\1)",
    ("분의", r"(?<![0-9.])([0-9]+)분의 ?([0-9]+)"): r"\2/\1",
    ("람다", "람다"): "λ",
    ("루트", "루트(?= ?[0-9(])"): "√",
    # (2) = −2 × (1) speaks of two numbered equations.
    (r"\([1-9]\) *=", r"(?m)^\([1-9]\) *= *[-−]?[0-9]* *[×*x·]? *\([1-9]\)"): "",
}
_END, _BEGIN = r"(\\end\{\w*matrix\}(?:\^\{?T\}?)?)", r"(?=\\begin\{\w*matrix)"
_IN_LATEX = {
    # A letter x or a full stop between two matrices.
    ("matrix", rf"{_END}(?: *[xX.] *|\s+[xX]\s+|( ?\$ +)[xX.]( +\$ ?)){_BEGIN}"): r"\1\2 · \3",
    ("not", r"= ?\\not(?![a-zA-Z=])"): "≠",
    # Three backslashes for a row end, since Markdown eats one.
    (r"\\\\\\", r"(?<!\\)(\\\\)\\(?=[\s0-9-])"): r"\1",
    # A^\{-1\}, with the braces escaped for Markdown.
    (r"\^\\\{", r"\^\\\{([^{}\\]{1,20})\\\}"): r"^{\1}",
    ("xleftright", r"\\xleftrightarrow"): r"\\xrightarrow",
    ("colon", r"\\colon(?![a-zA-Z])"): ":",
    (r"\^\{ ?-", r"\\(sin|cos|tan) ?\^\{ ?-1 ?\}"): r"\\arc\1 ",
    # {xᵢ} with the range of its index.
    (r"_\{ ?[a-z] ?=", r"(?<=\\\}) ?_\{ ?[a-z] ?= ?[01] ?\} ?\^(?:\w|\{\w+\})"): "",
    # max{f : constraint}
    (
        r"\\\{",
        r"(?<=max|min)\s*(?:\\left)?\\\{((?:(?!\\[{}])[^:$=]){1,200}?)(?::|\\mid\b|\\middle ?\|)"
        r"((?:(?!\\[{}])[^:$]){1,200}?)(?:\\right)?\\\}",
    ): r"_{\2} (\1)",
    (r"[tx]\{ ?[xX] ?\}", r"(?<=[0-9)]) ?\\(?:text|mbox)\{ ?[xX] ?\} ?(?=[-0-9(])"): "×",
    # 1\,000 and 1,\!000
    (r"\\[,!][0-9]", r"(?<=[0-9])(?:\\,|,\\!)(?=[0-9]{3}(?![0-9]))"): "",
    # {}^tP
    (
        r"\^\{?t",
        r"(?<=[\s$=(])(?:\{\}|\\,)\^(?:t|\{t\})(?:\\!| )*"
        r"([A-Za-z](?:_\w)?|\\(?:mathbf|vec)\{\w\})",
    ): r" \1^{T} ",
    # <u, v>
    ("<", r"(?<![\w)}] )(?<![\w)}])(?<!\\left)<([^<>=$,\n]{1,40},[^<>=$,\n]{1,40})>"): r"⟨\1⟩",
    ("<", r"(?<=[\w)}])<([^<>=$,\n]{1,40},[^<>=$,\n]{1,40})>(?=\s*(?:[$=)]|\\\\|\\[lg]eq?\b))"): r"⟨\1⟩",
    (r"\{ ?[.,]", r"\\(?:text|mbox)\{ ?([.,]) ?\}"): r"\1",
    # $61.9$\%
    ("%", r"(?<=[0-9}])(\$|\\\)) ?\\?%"): r"\\%\1",
    # An equation's number, after a space or a row of dots.
    (
        r"\((?:[0-9.]+[a-z]?\)|[*E식e]|\\ast|\\star)|[①-⑳]",
        r"(?<![-+=\s])(?<![0-9]\))(?<!cdot)(?:\s*+(?:\\(?:q?quad|hfill|[cl]?dots|[,;: ])|~|\.\.\.|-{2,}>?)){1,12}+"
        r"\s*\{?(?:\\text\{ ?)?"
        r"(?:\((?:식 ?|[Ee]q\.? ?)?(?:[0-9]{1,2}(?:\.[0-9]{1,2})?[a-z]?|\*+|\\ast|\\star)\)|[①-⑳])\}{0,2}"
        r"(?=[\s.,]*(?:\$|\\[\\\])]|\\end\{(?!\w*matrix)))",
    ): "",
}
_IN_PLAIN_TEXT = {
    # R prints a vector as [1] 7 2, and a matrix with the numbers of its rows and columns.
    (r"\[1\]", r"(?m)^(?:## )?\[1\]((?: +-?[0-9.]+(?:e[-+][0-9]+)?)+) *$"): r"[\1]",
    (r"\[,", r"(?m)^(?:## )?(?: +\[,[0-9]+\])+ *$"): "",
    (r",\]", r"(?m)^(?:## )?\[[0-9]+,\]((?: +-?[0-9.]+(?:e[-+][0-9]+)?)+) *$"): r"[\1]",
    # v = (1, 2) (λ = 8)
    (r"\([λl]", r"(?<=[)\]ᵀ]) \(((?:λ|lambda)\w{0,2} ?= ?[-−0-9./]+)\)"): r" for \1",
    # x + y = 0 (4). After another number or a round bracket, the (4) may be a factor.
    (
        r" \([1-9][0-9]?\)",
        rf"(?:(?<=[]ᵀ²])|(?<== 0)|(?<==0)|(?<=[^a-zA-Z][a-eh-oq-zA-Zλ])) \([1-9][0-9]?\){_ENDS_LINE}",
    ): "",
    # (λ = 3) x − y = 0
    (r"\(λ", r"(?m)^\((λ\w? ?= ?[-−0-9./]+)\) "): r"For \1: ",
    # {tv : t in R}
    ("in [Rℝ]", r"(?<=[a-z] )in(?= [Rℝ] ?\})"): "∈",
    # 2/3 ~ 0.667
    ("~", r"(?<=[0-9)\]] )~(?= ?[(\[]?-?[0-9]*\.[0-9])"): "≈",
    # transpose(v), and vT C v
    ("ranspose", r"\b[tT]ranspose\(([a-zA-Z])\)"): r"\1ᵀ",
    ("T(?<=[uvwx]T)", r"(?<![\w\\])([uvwx])T(?= ?[A-ZΣ]? ?\1\b)"): r"\1ᵀ",
    # (v . e)
    (r" \. ", r"(?<=\()(\w{1,3}) \. (?=\w{1,3}\))"): r"\1 · ",
    # |a b; c d|
    (
        ";",
        r"\|(?![^|\n]{0,600}(?:\b(?!lambda|sqrt)[a-zA-Z]{3}|[가-힣]))([^|;\[\]=\n]{1,200};[^|\[\]=\n]{1,400})\|",
    ): r"|[\1]|",
    # xbar, Sxy, mean(x) and <1, 2>
    **{
        (
            f"{accent}(?<=[a-zA-Z_-]{accent})(?<![TtWwCc]hat)",
            rf"(?<![\w\\])(?![TtWwCc]hat\b)([a-zA-Z])[_-]?{accent}(?![a-zA-Z])",
        ): rf"\1{symbols.ACCENT_MARKS[accent]}"
        for accent in ("bar", "hat", "tilde")
    },
    ("[xy][xyz]", r"(?<![\w\\])([sSC])(xx|xy|yx|yy|xz|yz|zz)(?![a-zA-Z])"): r"\1_{\2}",
    (r"ean\(|avg\(|age\(", r"(?<![\w\\])(?:[mM]ean|avg|average)\(([a-zA-Z])(_?[0-9])?\)"): "\\1\u0304\\2",
    ("<", r"(?<![\w)])<([^<>=\n,]+(?:,[^<>=\n,]+)+)>"): r"⟨\1⟩",
    # x: 1, 2, 3
    (
        r":[ \t]*[-0-9.]",
        r"(?m)^([ \t]*[a-zA-Z](?:_?[0-9])?[ \t]*):(?=[ \t]*(?:-?[0-9.]+,[ \t]*){2,}-?[0-9.]+[ \t]*$)",
    ): r"\1=",
    # x: 1 2 3, unless the rows of a matrix follow
    (
        r"[:=][ \t]*[-0-9.]+[ \t]+[-0-9]",
        r"(?m)^([ \t]*[a-zA-Z](?:_?[0-9])?[ \t]*)(?::|=(?![^\n]{0,400}[0-9] +(?:-|0[0-9])))[ \t]*"
        r"(-?[0-9.]+(?:[ \t]+-?[0-9.]+){2,})[ \t]*$(?!\s*-?[0-9])",
    ): r"\1= [\2]",
    # What pasting has flattened: λ2 − 5λ, [1 2]T and xi
    ("λ[234]", r"λ([234])(?=(?: ?[-−+] ?[0-9.]*λ[23]){0,2} ?[-−+] ?[0-9.]+λ(?!\w))"): r"λ^\1",
    (r"T(?<=[])]T)", r"(?<=[0-9][])])T(?![\w(])"): "ᵀ",
    ("i ?[-−]", r"(?<![\w\\])([xy])i(?= ?[-−] ?(?:[xy]|ȳ|μ|mean))"): r"\1_i",
    # 3 1/2
    ("/[2-9]", r"(?m)(?<== )([1-9][0-9]?) ([1-9]/[2-9])(?=[,.]?(?: |$))"): r"\1 + \2",
    # (2 − λ) − 2x2, where no x₁ is near
    ("x(?<=[0-9 ]x) ?[0-9]", r"(?m)(?<=λ\) [-−] [0-9])x(?=[0-9]+ ?(?:=|$))|(?<=[0-9] )x(?= [0-9]+ ?(?:[-−+=]|$))"): "×",
}
_LABEL = r"(?m)(?<=[\w)]) \(([1-9])\)[ \t]*$"
_DECIMAL_COMMA = re.compile(r"(?:(?<![0-9])0|[0-9]{4})\{,\}[0-9]|[0-9]\{,\}(?:[0-9]{1,2}(?![0-9])|[0-9]{4})")


def plainly_typed(source: Source) -> Source:
    in_latex = _IN_LATEX if "$" in source.text or "\\" in source.text else {}
    # 3{,}400 is a whole number, unless the file also has a comma that cannot part thousands.
    comma = {(",}", r"(?<=[0-9])\{,\}(?=[0-9])"): "." if _DECIMAL_COMMA.search(source.text) else ""}
    # A bracketed number that ends a line is a label, if lines end with both (1) and (2).
    labels = {found[1] for found in re.finditer(_LABEL, source.text)}
    numbered = {(r"\(", _LABEL): ""} if {"1", "2"} <= labels else {}
    for idiom, template in (_ANYWHERE | in_latex | _IN_PLAIN_TEXT | comma | numbered).items():
        sign, pattern = idiom
        if not (re.search(sign, source.text) and (matches := list(re.finditer(pattern, source.text)))):
            continue
        if idiom in _IN_LATEX or idiom in _IN_PLAIN_TEXT:
            plain = plain_only(source.text)
            matches = [f for f in matches if (TYPESET in plain[f.start() : f.end()]) == (idiom in _IN_LATEX)]
        source = source.edited((*found.span(), found.expand(template)) for found in matches)
    return source
