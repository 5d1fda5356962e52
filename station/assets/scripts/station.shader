textures/station/sky
{
	qer_editorimage textures/station/sky.jpg
	surfaceparm sky
	surfaceparm noimpact
	surfaceparm nolightmap
	q3map_sun 1 0.8 0.58 150 215 38
	q3map_skylight 90 3
	skyParms - 512 -
	{
		map textures/station/sky.jpg
		tcMod scale 4 4
		tcMod scroll 0.004 0.002
	}
	{
		map textures/station/clouds.png
		blendFunc blend
		tcMod scale 4 4
		tcMod scroll 0.012 0.005
	}
}

textures/station/water
{
	qer_editorimage textures/station/water.jpg
	qer_trans 0.6
	surfaceparm water
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/station/water.jpg
		blendFunc blend
		alphaGen const 0.62
		tcMod scroll 0.02 0.012
	}
	{
		map textures/station/caustics.jpg
		blendFunc add
		rgbGen const ( 0.6 0.6 0.6 )
		tcMod turb 0 0.03 0 0.2
		tcMod scroll -0.025 0.015
	}
	{
		map textures/station/caustics.jpg
		blendFunc add
		rgbGen const ( 0.4 0.4 0.4 )
		tcMod scale 0.6 0.6
		tcMod scroll 0.015 -0.02
	}
}

textures/station/waterfall
{
	qer_editorimage textures/station/waterfall.jpg
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	cull none
	{
		map textures/station/waterfall.jpg
		blendFunc add
		rgbGen const ( 0.6 0.6 0.6 )
		tcMod scroll 0 -1.4
	}
	{
		map textures/station/waterfall.jpg
		blendFunc add
		rgbGen const ( 0.4 0.4 0.4 )
		tcMod scale 0.7 0.5
		tcMod scroll 0.03 -0.45
	}
}

textures/station/fog
{
	qer_editorimage textures/station/water.jpg
	qer_trans 0.3
	surfaceparm fog
	surfaceparm nonsolid
	surfaceparm trans
	surfaceparm nolightmap
	fogParms ( 0.14 0.32 0.33 ) 900
}

textures/station/grate
{
	qer_editorimage textures/station/grate.png
	surfaceparm trans
	surfaceparm alphashadow
	cull none
	{
		map textures/station/grate.png
		alphaFunc GE128
		depthWrite
	}
	{
		map $lightmap
		blendFunc filter
		depthFunc equal
	}
}

textures/station/lamp_warm
{
	qer_editorimage textures/station/lamp_warm.jpg
	surfaceparm nolightmap
	q3map_surfacelight 1500
	{
		map textures/station/lamp_warm.jpg
	}
}

textures/station/lamp_cool
{
	qer_editorimage textures/station/lamp_cool.jpg
	surfaceparm nolightmap
	q3map_surfacelight 1500
	{
		map textures/station/lamp_cool.jpg
	}
}

textures/station/lamp_red
{
	qer_editorimage textures/station/lamp_red.jpg
	surfaceparm nolightmap
	q3map_surfacelight 1500
	{
		map textures/station/lamp_red.jpg
	}
}

textures/station/lamp_green
{
	qer_editorimage textures/station/lamp_green.jpg
	surfaceparm nolightmap
	q3map_surfacelight 1500
	{
		map textures/station/lamp_green.jpg
	}
}

textures/station/window
{
	qer_editorimage textures/station/window.jpg
	surfaceparm nolightmap
	q3map_surfacelight 250
	{
		map textures/station/window.jpg
	}
}

textures/station/sign_exit
{
	qer_editorimage textures/station/sign_exit.jpg
	surfaceparm nolightmap
	q3map_surfacelight 200
	{
		map textures/station/sign_exit.jpg
	}
}

textures/station/screen
{
	qer_editorimage textures/station/screen.jpg
	surfaceparm nolightmap
	{
		map textures/station/screen.jpg
	}
	{
		map textures/station/screen_trace.jpg
		blendFunc add
		tcMod scroll 0.3 0
	}
}

textures/station/fan
{
	qer_editorimage textures/station/fan.jpg
	{
		clampMap textures/station/fan.jpg
		tcMod rotate 200
	}
	{
		map textures/station/fan_frame.png
		blendFunc blend
	}
	{
		map $lightmap
		blendFunc filter
	}
}
