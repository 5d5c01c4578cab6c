"""Unless a comment says otherwise, the number is the statistic, from SciPy's `power_divergence`."""

LINKS = {
    "": ["13.4"],
    "counts=315,108,101,32&ratios=9:3:3:1": ["0.927"],  # the exact p-value, from R's ExactMultinom
    "counts=Heads: 71, Tails: 36&ratios=Tails: 1, Heads: 3": ["4.265"],
    "counts=exactly [5, 6, 11]": ["2.818"],
    "counts=31,17,9&ratios=3:2:1&against=equal": ["13.05"],
    "counts=31,17,9&ratios=1:2:4&against=typed": ["81.25"],
    "counts=31,17,9&against=current": ["5.32"],
    "counts=31,17,9&against=current&theta=2:3:2": ["18.81"],
    "counts=12,11,9,7,5,3,3,2,6&against=benford": ["7.341"],
    "counts=1469,138,5&against=hardy-weinberg&tab=Table": ["141.2"],  # 2npq
    "stat=pearson": ["13.4"],
    "stat=likelihood_ratio": ["11.76"],
    "stat=probability": ["11.22"],  # −2 log[p(y)/p(mode)]
    "fitted=2": ["0.00385"],  # χ²'s tail on 3 df
    # The top of Wilson's interval for 20 of 60, at the level 1 − α/6
    "tab=Table&alpha=0.1": ["0.4878"],
    "tab=Table&alpha=0.05": ["0.5036"],
    "tab=Table&alpha=0.01": ["0.5358"],
    "tab=Table&alpha=0.001": ["0.5737"],
    "tab=Observed and expected": ["3.162"],  # the residual of Six, 10/√10
    "tab=Null distribution": ["10,000 simulated samples"],
    "tab=Three statistics": ["11.76", "11.22"],
    # L(θ)/L(y/n), and y/n, for (5, 9, 46)
    "tab=Likelihood&first=1&second=3": ["0.133", "(0.0833, 0.15, 0.767)"],
    "tab=Lead&first=1&second=3": ["0.424"],  # SciPy's `binomtest` of 5 in 14
    # The binomial test's power at n = 20, and the first n that reaches the target, by direct sums
    "tab=Power&counts=13,7&truth=0.7,0.3": ["0.416"],
    "tab=Power&counts=13,7&truth=0.62,0.38&target=0.5": ["n = 67"],
    "tab=Power&counts=13,7&truth=0.62,0.38&target=0.8": ["n = 136"],
    "tab=Power&counts=13,7&truth=0.62,0.38&target=0.9": ["n = 184"],
    "tab=Power&counts=13,7&truth=0.62,0.38&target=0.95": ["n = 227"],
    "tab=Power&counts=13,7&truth=0.62,0.38&target=0.99": ["n = 314"],
    # Each answer to a question about the text
    "counts=1 2 2 6 1 4 2 9&read=counts": ["16.56"],
    "counts=1 2 2 1 3 3 1 1 1 1 1&read=observations": ["4.545"],
    "counts=HTTHHHHHHHH&read=digits": ["4.455"],
    "counts=1,301%0A2,176&read=thousands": ["220.2"],
    "counts=1,301%0A2,176&read=columns": ["32.76"],
    "counts=1.469%0A1.380%0A995&read=point-groups": ["99.07"],
    "counts=12.000%0A30.000%0A5&read=point-decimal": ["21.23"],
    "counts=10%0A20%0A35%0A65&read=total": ["14.62"],
    "counts=10%0A20%0A35%0A65&read=no-total": ["53.08"],
    "counts=A%09%0AB%0915%0AC%094&read=header": ["6.368"],
    "counts=A%09%0AB%0915%0AC%094&read=no-header": ["19.05"],
    "counts=A%095%096%0AB%0918%0929&read=column2,expected0": ["7.348"],
    "counts=A%095%096%0AB%0918%0929&read=column3,expected0": ["15.11"],
    "counts=10 20%0A31 45&read=cells": ["25.55"],
    "counts=A%0937%0925%25%0AB%0970%0975%25&read=expected1": ["5.237"],
    "counts=A: 37, 0.25%0AB: 70, 0.75&read=expected0": ["10.18"],
    "counts=1 2 2 4 4 4 4 4 4 4 1&read=observations,zeros": ["9.727"],
    "counts=1 2 2 4 4 4 4 4 4 4 1&read=observations,no-zeros": ["4.545"],
    "counts=yes Yes yes yes yes yes yes yes yes no no&read=merge": ["4.455"],
    "counts=yes Yes yes yes yes yes yes yes yes no no&read=no-merge": ["7.818"],
    "counts=H T T H H H H&ratios=1:3&read=sorted": ["8.048"],
    "counts=31,45&ratios=0.5,1.5&read=scale": ["10.11"],
    # The heterozygote's expected count, 2npq
    "counts=Red:50,Tan:13,Sky:41&against=hardy-weinberg&tab=Table&read=heterozygote1": ["48.23"],
    "counts=Red:50,Tan:13,Sky:41&against=hardy-weinberg&tab=Table&read=heterozygote2": ["51.61"],
    "counts=Red:50,Tan:13,Sky:41&against=hardy-weinberg&tab=Table&read=heterozygote3": ["45.42"],
    "predict=1": ["8, 9, 9, 10, 11, 13"],
    "predict=2": ["6 heads"],
    # The lesson
    "present=1&stat=likelihood_ratio": ["11.76", "Stop presenting"],
}
