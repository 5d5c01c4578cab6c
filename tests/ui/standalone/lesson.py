"""A lecturer's own short lesson, and text that must stay text."""

COINS = "n=2&theta=0.5,0.5&labels=H,T"
HOSTILE = "</script><img src=x onerror=alert(1)><!--"

LESSON = f"""# Two coins <b>

![Bend the coin.](/Distribution?{COINS}&event=%282,0%29&slider=theta1)

![Press Play.](/Simulation?{COINS}&draws=100&slider=n)

::: number
What is the chance of one head?

- [x] 0.5
:::

Open [the full page](/Distribution?n=3).
"""
