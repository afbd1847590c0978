"""Our strike rates beside the published ones, as the tables of docs/real-lane.md."""

from statistics import fmean

from bowling_nb import real_lane

SHOTS, SEED = 200, 101
PUBLISHED = {0: 36, 2: 41, 4: 53, 6: 59}  # The USBC's ramp study, as quoted by others.
POCKET_OFFSETS = (0.064, 0.070, 0.076, 0.083, 0.089)


def line(name, values, form=".0f"):
    print(f"| {name} | {' | '.join(format(value, form) for value in values)} |")


def main():
    rates = real_lane.strike_table(shots=SHOTS, seed=SEED).rates
    means = {angle: 100 * fmean(by_offset.values()) for angle, by_offset in rates.items()}
    line("Entry angle", rates)
    line("Published", PUBLISHED.values())
    line("This model", means.values())
    line("Miss", [means[angle] - PUBLISHED[angle] for angle in means], "+.0f")
    print(f"6 degrees beats 0 by {means[6] - means[0]:.1f} points (target: at least 8)")
    centre = max(100 * by_offset[0] for by_offset in rates.values())
    print(f"Dead centre, at the worst angle: {centre:.0f}% (target: at most 15)\n")

    line("Offset (cm)", [100 * offset for offset in rates[0]])
    for angle, by_offset in rates.items():
        line(f"{angle:g}°", [100 * rate for rate in by_offset.values()])

    pocket = real_lane.strike_table(POCKET_OFFSETS, (4, 5, 6), SHOTS, SEED).rates
    every = [100 * rate for by_offset in pocket.values() for rate in by_offset.values()]
    print(f"\nThe pocket: {fmean(every):.0f}% (target: at least 80); at worst {min(every):.0f}%")
    line("Offset (cm)", [100 * offset for offset in POCKET_OFFSETS], ".1f")
    for angle, by_offset in pocket.items():
        line(f"{angle:g}°", [100 * rate for rate in by_offset.values()])


if __name__ == "__main__":
    main()
