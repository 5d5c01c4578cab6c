import pytest
from latex2mathml.converter import convert

from multinom_ui.markup import formula


@pytest.mark.parametrize(
    "latex",
    [
        r"\dfrac{12!}{7!\,2!} \cdot 0.4^{7} \cdot 0.35^{2} \cdot 0.5",
        r"\underbrace{3.136 \times 10^{-6}}_{\text{each}} - 1.25",
        r"0.25 = \mathbf{0.125}",
        r"\text{about 0.3} + 0.7",
    ],
)
def test_a_formula_is_set_as_the_converter_sets_it_whatever_its_decimals(latex):
    assert formula(latex).partition(">")[2] == convert(latex).partition(">")[2]
