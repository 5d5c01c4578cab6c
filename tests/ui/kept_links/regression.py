"""Unless a comment says otherwise, numbers are from R's VGAM, or follow from its coefficients."""

LINKS = {
    # Log-likelihoods
    "": ["-290.351"],
    "data=Cars&tab=Model&method=auto": ["-290.351"],
    "data=Alligators": ["-270.040"],
    "data=Housing": ["-1735.042"],
    "data=Coal miners": ["-208.725"],
    "data=Voters": ["-1461.923"],
    "data=Penguins": ["-39.064"],
    "predictors=age": ["-293.604"],
    "predictors=none": ["-329.272"],
    "interactions=age:sex&tab=Tests": [
        "-288.382",
        "600.763",
        "0.1242",
    ],  # with AIC and R²
    "data=Alligators&layout=cells&counts=count&predictors=lake": ["-280.584"],
    # Log-likelihoods from statsmodels' MNLogit
    "data=Housing&response=Infl&predictors=Type,Cont": ["-1790.714"],
    "data=Housing&interactions=Infl:Type,Type:Cont": ["-1719.125"],
    "data=Penguins&predictors=year&categorical=year": ["-359.283"],
    "data=Voters&predictors=educ&categorical=none": ["-1741.614"],
    "data=Voters&predictors=age&counts=educ": ["-7937.106"],
    # 72 rows as cases, a third in each category: −72 log 3
    "data=Housing&counts=none": ["-79.100"],
    "data=Housing&layout=cases": ["-79.100"],
    # The log odds ratio of a two-by-two table: log((38/47)/(63/47))
    "layout=groups&response=important,very important&predictors=sex": ["-0.5055"],
    # Coefficients
    "reference=important": ["1.3290"],
    "baselines=age:24-40,sex:men": ["-0.3740"],
    "data=Irises": ["10.4715"],  # R's brglm2
    "data=Irises&method=ml": ["Use Firth's fit"],
    "method=firth": ["2.853"],  # SciPy's BFGS on ℓ + ½ log det I
    # Odds ratios
    "data=Alligators&reference=Invertebrate&tab=Odds ratios": ["0.2327"],
    "tab=Odds ratios&coefficient=very important: sex[men]": ["by 0.444"],
    # Fitted θ
    "against=sex&at=age:over 40": ["0.638", "0.505"],
    "tab=Predict&at=age:over 40,sex:men": ["Open this θ", "0.505"],
    "tab=Effects": ["0.4278"],  # of over 40 on “very important”
    "tab=Residuals": ["23.59"],  # the first fitted count
    "tab=Tests": ["77.842", "65.579", "6.505"],  # likelihood ratios
    "tab=Poisson": ["113.169"],  # AIC as a Poisson model
    "tab=Textbook": ["66.741"],  # VGAM's AIC
    "tab=Download": ["model-data.csv"],
    "tab=Data": ["women 18-23 26 12 7"],
    "data=Your data": ["does not carry"],
    # The softmax of (0, 2, −2), and of the default (0, 1.5, 0.25)
    "tab=Sandbox&beta=0,1,0,-1&x=2": ["(0.117, 0.867, 0.0159)"],
    "tab=Sandbox": ["(0.148, 0.662, 0.19)"],
    "predict=1": ["18 times the odds"],
    "predict=2": ["slope against the reference is positive"],
    # The lesson
    "present=1&tab=Sandbox": ["(0.148, 0.662, 0.19)", "Stop presenting"],
    "present=1&predict=1": ["18 times the odds", "Stop presenting"],
    "present=1&tab=Poisson": ["113.169", "Stop presenting"],
}
